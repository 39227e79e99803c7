# The entries that have no code of their own. Each other source has a file like this in its folder.
# Each field is described in docs/settings.md. The file named by HOPPER_SOURCES is laid over them all.

photos:
  type: bulk
  change_detection: head
  rate_limit_rps: 1
  credit: Photos from the unitedstates/images project (public domain) and the legislatures' own sites
  services:
    congress:
      base_url: https://unitedstates.github.io/images/congress
      rate_limit_rps: 5
      attempts: 2
    # Every link is a whole address, so the base is never asked.
    links:
      base_url: https://openstates.org
      follows_links: true
      concurrency: 8
      attempts: 2
      timeout_seconds: 20

# Sites that their entries alone define: see docs/sources/defined.md. Lay `enabled: true` over one to poll it.

sc:
  type: scrape
  enabled: false
  change_detection: hash
  poll_interval_active: 6h
  rate_limit_rps: 1
  credit: South Carolina Legislature Online
  services:
    site: {base_url: "https://www.scstatehouse.gov"}
  bills:
    jurisdiction: sc
    recognise: '\d{4} Bill \d+:[^<]* - South\s+Carolina\s+Legislature\s+Online'
    session_number: {2025: 126}
    numbered:
      - {url: "sess{session_number}_{year}-{end_year}/bills/{number}.htm", first: 1, last: 2999}
      - {url: "sess{session_number}_{year}-{end_year}/bills/{number}.htm", first: 3000}
    layouts:
      "2011":
        identifier: {css: p > b, pattern: '^[HS]\. ?\d+$'}
        session: &sc_session {css: title, pattern: '^\d{4}-\d{4}'}
        title: &sc_title {css: title, pattern: 'Bill \d+: (.+) - South Carolina Legislature Online$'}
        measure: &sc_measure
          xpath: (//p[contains(., 'Sponsors:')])[1]
          pattern: '^(?:General Bill|\w+ Resolution)$'
          required: false
        sponsors: &sc_sponsors
          xpath: (//p[contains(., 'Sponsors:')])[1]
          pattern: '^Sponsors: (?:Senators? |Reps?\. )?(.+)$'
          # A committee's name has commas of its own.
          split: '(?:, | and )(?!.*Committee$)'
        actions:
          xpath: (//pre)[1]
          pattern: '^ *(?P<date>\d+/\d+/\d{4}) +(?:(?P<chamber>Senate|House)  )? *(?P<description>.+(?:\n {13,}.+)*)'
        versions: &sc_versions
          css: a[href*="prever/"]
          parts: {name: {}, url: {attribute: href}, date: {pattern: '^[\d/]+'}}
          required: false
      "2025":
        identifier: {css: p, pattern: '^[HS]\. ?\d+$'}
        session: *sc_session
        title: *sc_title
        measure: *sc_measure
        sponsors: *sc_sponsors
        actions:
          xpath: (//table[.//th = 'Body'])[1]//tr[td]
          parts: {date: {xpath: "td[1]"}, chamber: {xpath: "td[2]"}, description: {xpath: "td[3]"}}
        versions: *sc_versions

nm:
  type: scrape
  enabled: false
  change_detection: hash
  poll_interval_active: 6h
  rate_limit_rps: 1
  credit: New Mexico Legislature
  services:
    site: {base_url: "https://www.nmlegis.gov"}
  bills:
    jurisdiction: nm
    recognise: MainContent_formViewLegislation_lblBillID
    numbered:
      - {url: "Legislation/Legislation?chamber=H&legtype=B&legno={number}&year={yy}"}
      - {url: "Legislation/Legislation?chamber=S&legtype=B&legno={number}&year={yy}"}
    layouts:
      "2018":
        identifier: {css: "#MainContent_formViewLegislation_lblBillID"}
        session: {css: "#MainContent_formViewLegislationTitle_lblSession"}
        title: {css: "#MainContent_formViewLegislation_lblTitle"}
        sponsors: {css: 'a[id^="MainContent_formViewLegislation_linkSponsor"]'}
        actions:
          css: span[id*="dataListActions_lblAction_"]
          parts: {date: {pattern: 'Calendar Day: ([\d/]+)'}, description: {css: strong}}
        versions:
          css: a[id^="MainContent_formViewLegislationText"][href$=".html"]
          parts: {name: {css: span, pattern: '^[^(]+'}, url: {attribute: href}, date: {css: .badge}}
          required: false

# Each defined source has these services too. The rates are 80% of the limits that the Archive has stated.
wayback:
  type: api
  change_detection: hash
  credit: The Internet Archive's Wayback Machine
  services:
    cdx: {base_url: "https://web.archive.org", rate_limit_rps: 0.4, throttled_seconds: 60, timeout_seconds: 180}
    snapshots: {base_url: "https://web.archive.org", rate_limit_rps: 8, throttled_seconds: 60}

# Feeds. Each is read at its jurisdiction's interval. A failed read is tried again at a later round,
# not at once, so that one slow site does not hold up the others.

govinfo_feeds:
  type: rss
  change_detection: rss
  # The feed's own `ttl` is 15 minutes.
  poll_interval_active: 15m
  poll_interval_interim: 15m
  poll_interval_dormant: 1h
  credit: GovInfo (public domain)
  services:
    site: {base_url: "https://www.govinfo.gov", attempts: 1, timeout_seconds: 15}
  feeds:
    bills:
      jurisdiction: us
      path: rss/bills.xml
      bill_in: id
      bill_pattern: '^BILLS-(?P<congress>\d{2,3})(?P<type>[a-z]+)(?P<number>\d+)'

ia_feeds:
  type: rss
  change_detection: rss
  # Each read is the whole General Assembly, 1.6 MB.
  poll_interval_active: 15m
  poll_interval_interim: 1h
  poll_interval_dormant: 6h
  credit: Iowa Legislative Services Agency
  services:
    site: {base_url: "https://www.legis.iowa.gov", attempts: 1, timeout_seconds: 15}
  feeds:
    bills:
      jurisdiction: ia
      path: subscribe/rss/feeds/IowaBills.xml
    amendments:
      jurisdiction: ia
      path: subscribe/rss/feeds/Amendments.xml
      # `S 5259 (SF 2506)` amends a bill. `S 5260 (S-5210)` amends an amendment, and names none.
      bill_pattern: '\((?P<type>[A-Z]{2,3}) (?P<number>\d+)\)'

ks_feeds:
  type: rss
  change_detection: rss
  poll_interval_active: 45s
  poll_interval_interim: 5m
  poll_interval_dormant: 15m
  credit: Kansas Legislature
  services:
    site: {base_url: "https://www.kslegislature.gov", attempts: 1, timeout_seconds: 15}
  feeds:
    bills:
      jurisdiction: ks
      path: feeds/rss/bills/

tx_feeds:
  type: rss
  change_detection: rss
  poll_interval_active: 45s
  poll_interval_interim: 5m
  poll_interval_dormant: 15m
  credit: Texas Legislature Online
  services:
    site: {base_url: "https://capitol.texas.gov", attempts: 1, timeout_seconds: 15}
  feeds:
    house:
      jurisdiction: tx
      path: MyTLO/RSS/RSS.aspx?Type=todaysfiledhouse
    senate:
      jurisdiction: tx
      path: MyTLO/RSS/RSS.aspx?Type=todaysfiledsenate

wi_feeds:
  type: rss
  change_detection: rss
  poll_interval_active: 45s
  poll_interval_interim: 5m
  poll_interval_dormant: 15m
  credit: Wisconsin Legislature
  services:
    site: {base_url: "https://docs.legis.wisconsin.gov", attempts: 1, timeout_seconds: 15}
  feeds:
    introduced:
      jurisdiction: wi
      path: feed/custom/introduced
      bill_in: link
      bill_pattern: '/proposals/(?:\w+/)*(?P<type>[a-z]+)(?P<number>\d+)$'
