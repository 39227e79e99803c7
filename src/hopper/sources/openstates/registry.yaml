openstates:
  type: api
  change_detection: watermark
  priority: 20
  poll_interval_active: 1h
  poll_interval_interim: 1d
  poll_interval_dormant: 7d
  rate_limit_rps: 2
  credit: Open States, by Plural (public domain), with the mirror of its scrapers by Chi Hack Night's govbot
  settings: [OPENSTATES_MIRROR]
  services:
    api:
      base_url: https://v3.openstates.org
      key_setting: OPENSTATES_API_KEY
      key_header: X-API-KEY
      key_signup_url: https://open.pluralpolicy.com/accounts/profile/
      rate_limit_rps: 0.153
      concurrency: 1
      quotas: {day: 250}
      quota_spent_text: /day
      throttled_seconds: 61
    data:
      base_url: https://data.openstates.org
    people:
      base_url: https://codeload.github.com/openstates/people
    # The legislatures' own sites. Every link is a whole address, so the base is never asked.
    links:
      base_url: https://openstates.org
      follows_links: true
      rate_limit_rps: 1
      concurrency: 8
      attempts: 2
