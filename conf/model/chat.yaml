# Sends every frame to the server at base_url. The key is read from OPENAI_API_KEY.
_target_: morphlab.api.fillers.chat
name: gpt-3.5-turbo-1106  # the paper's
base_url: ${oc.env:OPENAI_BASE_URL,'https://api.openai.com/v1'}
examples: null  # a file of frames with answers, shown before each question
options:  # further fields of the request; null leaves one out
  temperature: 0
  max_tokens: 400
cache: ${runs}/.replies
concurrency: 8
retries: 8
timeout: 120  # seconds
