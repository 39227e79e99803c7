fec:
  type: bulk
  change_detection: hash
  # It has a daily schedule, so this only decides when it is late.
  poll_interval_active: 1d
  rate_limit_rps: 2
  credit: Federal Election Commission (public domain)
  services:
    bulk:
      base_url: https://www.fec.gov/files/bulk-downloads
      concurrency: 1
    api:
      base_url: https://api.open.fec.gov/v1
      key_setting: FEC_API_KEY
      key_header: X-Api-Key
      key_signup_url: https://api.data.gov/signup
      concurrency: 1
      # A key also allows only about 60 a minute.
      rate_limit_rps: 0.9
      quotas: {hour: 1000}
      throttled_seconds: 61
