# XLM-R proposing whole words: see docs/frames.md.
_target_: morphlab.api.fillers.masked
name: FacebookAI/xlm-roberta-base  # any masked LM's hub name or folder
accelerator: ${accelerator}
one_mask: false
passes: 0.6  # forward passes for each of the ten candidates, at most
longest: 8  # tokens in a word
window: null  # tokens read around the blank; null for all that the model takes
bfloat16: true  # where the hardware has it
