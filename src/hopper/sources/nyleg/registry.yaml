nyleg:
  type: api
  change_detection: watermark
  priority: 10
  poll_interval_active: 1h
  poll_interval_interim: 1d
  poll_interval_dormant: 7d
  # The key allows 10 a second; the margin absorbs jitter between sending and arriving.
  rate_limit_rps: 9
  credit: New York State Senate Open Legislation
  services:
    api:
      base_url: https://legislation.nysenate.gov/api/3
      key_setting: NYLEG_API_KEY
      key_param: key
      key_signup_url: https://legislation.nysenate.gov
      concurrency: 4
      # An abandoned request keeps its slot until the server ends it.
      timeout_seconds: 180
