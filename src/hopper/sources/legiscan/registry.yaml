legiscan:
  type: bulk
  change_detection: hash
  priority: 30
  # Each poll costs a query a session. At just over a day, the nightly run is the poll, and this its backstop.
  poll_interval_active: 25h
  poll_interval_interim: 2d
  poll_interval_dormant: 7d
  # The key allows about 2 a second.
  rate_limit_rps: 1.8
  credit: LegiScan (CC BY 4.0)
  services:
    api:
      base_url: https://api.legiscan.com
      key_setting: LEGISCAN_API_KEY
      key_param: key
      key_signup_url: https://legiscan.com/legiscan
      concurrency: 1
      quotas: {month: 10000}
      timeout_seconds: 180
