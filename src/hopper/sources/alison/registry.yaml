alison:
  type: api
  change_detection: hash
  priority: 10
  poll_interval_active: 1h
  poll_interval_interim: 1d
  poll_interval_dormant: 7d
  rate_limit_rps: 1
  credit: Alabama Legislature (ALISON)
  services:
    api:
      base_url: https://alison.legislature.state.al.us
      concurrency: 1
      timeout_seconds: 180
    files:
      base_url: https://alison.legislature.state.al.us
      follows_links: true
      only_hosts: [alison.legislature.state.al.us]
      attempts: 2
