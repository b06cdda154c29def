defaults:
  - _self_
  - logger: csv
  - task: inflection
  - experiment: null
  - override hydra/job_logging: none
  - override hydra/hydra_logging: none

seed: 0
accelerator: auto  # auto, cpu, gpu, tpu or mps
out: null  # the run folder; by default under `runs`, named for the settings and the data
runs: runs
checkpoint_seconds: 120  # within an epoch
objective: ${pick:${task},{analysis:f1,frames:p_at_1,mlm:loss},exact_match}  # the dev score for a sweeper

trainer:  # takes any other setting of Lightning's Trainer too, such as callbacks
  max_epochs: null  # with neither limit, the model's recipe decides
  max_steps: null
  devices: 1
  num_nodes: 1
  precision: auto  # bf16-mixed where the hardware has it, else 32-true
  log_every_n_steps: 25
  enable_progress_bar: true

hydra:
  output_subdir: null
  run:
    dir: .
  sweep:
    dir: ${runs}/.sweeps/${now:%Y-%m-%d_%H-%M-%S_%f}
  callbacks:
    listing:
      _target_: morphlab.cli.sweep.Listing
  help:
    app_name: morphlab
    template: |
      Train and score one job:  morphlab run task=inflection lang=tur
      Or a sweep:               morphlab run -m lang=deu,tur seed=0,1

      == Choices (group=option) ==

      $APP_CONFIG_GROUPS
      == Settings (key=value) ==

      $CONFIG
