usaspending:
  type: api
  change_detection: hash
  # It has a daily schedule, so this only decides when it is late.
  poll_interval_active: 1d
  credit: USAspending.gov (public domain)
  services:
    api:
      base_url: https://api.usaspending.gov/api/v2
      concurrency: 1
      # Its search gives up after 90 seconds.
      timeout_seconds: 120
