# What each setting means, for docs/settings.md. The defaults are read from the code, and a test keeps the names in step.
Storage:
  DATABASE_URL: Your own database, as `postgresql://user:password@host/name`. It must be PostgreSQL 15 or later, in UTF-8. Without it, Hopper runs a [private cluster](#the-private-cluster).
  HOPPER_HOME: The folder for the private cluster, downloaded files and logs. Without it, Hopper uses `hopper` in your user data folder.

What to read:
  HOPPER_STATES: The states to fetch, such as `NY,TX`. Without it, Hopper fetches them all. Congress is always fetched.
  HOPPER_SINCE_YEAR: Also read the sessions back to this year.
  HOPPER_SOURCES: A YAML file that changes or adds to [the registry](#the-registry).
  HOPPER_CONTACT: An e-mail address or URL at which a site can reach you. It is needed to [scrape a site](sources/defined.md#politeness).
  FEDERAL_MIRROR: The full path or URL of a [git mirror](sources/federal.md#a-git-mirror) of Congress's bills and votes.
  FEDERAL_VOTES: Whose [roll calls](sources/federal.md#roll-calls) to fetch, as `house`, `senate` or `off`. Without it, Hopper fetches both.
  FEDERAL_MEETINGS: Which [schedule of hearings](hearings.md#where-meetings-come-from) to fetch, as `senate`, `congress` (for Congress.gov) or `off`. Without it, Hopper fetches both.
  OPENSTATES_MIRROR: Another [mirror of the states' bills](sources/openstates.md#the-mirror), as a URL or path with `{state}` in it, or `off`.
  OPENSTATES_SCRAPER_COMMAND: The command that [runs Open States' scrapers](sources/openstates.md#running-the-scrapers).
  "{SOURCE}_PROMOTE_EXCLUDE_STATES": The states to [leave out of that source](loading.md#leave-a-state-out-of-a-source), as in `OPENSTATES_PROMOTE_EXCLUDE_STATES` and `LEGISCAN_PROMOTE_EXCLUDE_STATES`.
  "{SOURCE}_BILLS_EXCLUDE_STATES": Another name for the same list, as in `OPENSTATES_BILLS_EXCLUDE_STATES`.
  CHROMIUM: The browser for [pages that need JavaScript](sources/defined.md#pages-that-need-javascript), if it is not on the `PATH`.

Keys:
  CONGRESS_API_KEY: Adds fresher changes, older bills and the House's hearings for [Congress](sources/federal.md).
  GOVINFO_API_KEY: Finds Congress's new bulk files even when GovInfo's sitemaps are stale.
  OPENSTATES_API_KEY: Adds fresher state bills from [Open States](sources/openstates.md), and those that its mirror lacks.
  LEGISCAN_API_KEY: Adds [LegiScan](sources/legiscan.md), which has the states' hearings.
  NYLEG_API_KEY: Adds [New York](sources/nyleg.md) from its own legislature.
  FEC_API_KEY: Fetches [campaign money](sources/fec.md) where a bulk file is missing.

Alerts and scheduling:
  HOPPER_NOTIFY_URLS: The addresses that get [alerts](operating.md#alerts), separated by spaces.
  DISCORD_WEBHOOK_URL: Gets the news of [saved searches](watchlists.md#saved-searches). It also gets the alerts, unless `HOPPER_NOTIFY_URLS` is set.
  HOPPER_HEARTBEAT_URL: A monitor that Hopper calls every hour, so that you hear if Hopper itself stops.
  HOPPER_RETRY_DELAY_SECONDS: How long a flow waits before it tries a failed ingest step again.
  PREFECT_API_URL: Your own Prefect server. Without it, Hopper runs one.
  PREFECT_API_AUTH_STRING: The `user:password` of your own Prefect server.
  PREFECT_PASSWORD: The password of Prefect under [Docker Compose](containers.md#docker-compose).
  POSTGRES_PASSWORD: The password of PostgreSQL under Docker Compose.
  HOPPER_TODAY: Moves Hopper's clock to this date, for a rehearsal. It is read from the environment only.

The site:
  HOPPER_SITE_URL: The address at which your site is published. The [static site](site.md#the-static-site) and the links in watchlists' news use it. Without it, the static site is built for `http://localhost:8000`.
  HOPPER_SITE_NOTICE: A line of text for the top of every page.
  HOPPER_CONSOLE_PASSWORD: The password of the [console](console.md#access). It is needed to serve the console to other machines.

Scoring bills:
  OLLAMA_HOST: The Ollama server that [scores bills](scoring.md). Its port is 11434 unless you give one. With Docker pools, containers must be able to reach it.
  PRISM_SCORE_MODEL: The model to use.
  PRISM_SCORE_MAX_PER_RUN: The most bills that one run scores, unless you give `--limit`. 0 means all.
  PRISM_SCORE_DELAY_MS: A pause between bills, in milliseconds.
  PRISM_SCORE_SOURCES: Score only these sources' bills. Separate the names with commas. `both` means `federal,openstates`.
  PRISM_SCORE_RUBRIC: A [rubric](scoring.md#change-the-rubric) of your own.
  PRISM_SCORE_CONTEXT: How many tokens the model reads at once, if it can. More needs more GPU memory.
  PRISM_SCORE_MAX_PARTS: The most parts of one long bill that the model reads.
  PRISM_SCORE_TIMEOUT_SECONDS: How long to wait for one answer.
  PRISM_SCORE_THINK: Lets a thinking model think. On some versions of Ollama, such a model ignores the answer's schema without it.
  "{SOURCE}_SKIP_SCORING_QUEUE": If true, that source's bills are not queued for scoring, as in `OPENSTATES_SKIP_SCORING_QUEUE=true`.

Shared text and action wordings:
  HOPPER_REUSE_THRESHOLD: The lowest score at which two bills [share text](reuse.md).
  HOPPER_SUMMARY_THRESHOLD: The lowest cosine at which two [summaries](reuse.md#summaries) count as alike.
  HOPPER_EMBEDDING_MODEL: The model for `hopper analyze`. It is a mean-pooled sentence model on the Hugging Face hub, or the full path of a folder, with `tokenizer.json` and `onnx/model.onnx`.
  QDRANT_URL: A Qdrant server or folder in which to store the summaries' vectors.
  QDRANT_API_KEY: That server's key.
