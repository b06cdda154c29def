# submitit_slurm with one task a device, and jobs that are requeued when their time is up.
defaults:
  - submitit_slurm

nodes: ${trainer.num_nodes}
tasks_per_node: ${trainer.devices}
timeout_min: 240
max_num_timeout: 20
