extends: [recommended-strict]
rules:
  info-license: off # The project has not chosen one.
  info-license-url: off
  operation-4xx-response: off # Probes have none.
