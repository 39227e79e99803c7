federal:
  type: bulk
  change_detection: watermark
  priority: 10
  poll_interval_active: 1h
  poll_interval_interim: 1d
  poll_interval_dormant: 7d
  rate_limit_rps: 5
  credit: Congress.gov, GovInfo and the unitedstates/congress-legislators project (public domain)
  settings: [FEDERAL_MIRROR, FEDERAL_VOTES, FEDERAL_MEETINGS]
  services:
    legislators:
      base_url: https://unitedstates.github.io/congress-legislators
    bulk:
      base_url: https://www.govinfo.gov
      concurrency: 4
    house:
      base_url: https://clerk.house.gov
      rate_limit_rps: 4
      concurrency: 2
    senate:
      base_url: https://www.senate.gov
      rate_limit_rps: 4
      concurrency: 2
    govinfo:
      base_url: https://api.govinfo.gov
      key_setting: GOVINFO_API_KEY
      key_header: X-Api-Key
      key_signup_url: https://api.data.gov/signup
      quotas: {hour: 36000}
      quota_spent_text: OVER_RATE_LIMIT
    congress:
      base_url: https://api.congress.gov/v3
      key_setting: CONGRESS_API_KEY
      key_header: X-Api-Key
      key_signup_url: https://api.data.gov/signup
      concurrency: 4
      quotas: {hour: 5000}
      quota_spent_text: OVER_RATE_LIMIT
