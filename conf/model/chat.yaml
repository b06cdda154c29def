# Sends every frame to the server at base_url. The key is read from OPENAI_API_KEY.
_target_: morphlab.api.fillers.chat
name: gpt-5.4-mini  # the paper's gpt-3.5-turbo-1106 has been shut down
base_url: ${oc.env:OPENAI_BASE_URL,'https://api.openai.com/v1'}
examples: null  # a file of frames with answers, shown before each question
options:  # further fields of the request; null leaves one out
  max_completion_tokens: 4000  # this counts the model's reasoning too
  max_tokens: null  # in its place, for a server that knows only the older name
  temperature: null  # some models refuse it
unanswered: stop  # at a reply that is cut off or refused; `miss` scores it as wrong
cache: ${runs}/.replies
concurrency: 8
retries: 8
timeout: 120  # seconds
