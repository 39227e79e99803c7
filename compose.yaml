# Run scripts/make-passwords, which writes three to .env. Put your keys there too, then:
#   docker compose up --build --detach                  the stack
#   docker compose --profile gpu up --build --detach    the same, with Ollama and a gpu worker
name: hopper

x-hopper: &hopper
  image: hopper:local
  env_file: [{path: .env, required: false}]
  environment: &environment
    DATABASE_URL: postgresql://hopper:${POSTGRES_PASSWORD:?Run scripts/make-passwords}@postgres/hopper
    HOPPER_HOME: /data
    PREFECT_API_URL: http://prefect:4200/api
    PREFECT_API_AUTH_STRING: admin:${PREFECT_PASSWORD:?Run scripts/make-passwords}
  volumes: ["data:/data"]
  init: true
  restart: unless-stopped
  depends_on:
    register: {condition: service_completed_successfully}

services:
  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: hopper
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    configs: [{source: prefect-database, target: /docker-entrypoint-initdb.d/prefect.sql}]
    volumes: ["postgres:/var/lib/postgresql/data"]
    ports: ["127.0.0.1:5432:5432"]
    shm_size: 1gb
    restart: unless-stopped
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, hopper]
      interval: 5s
      retries: 30

  prefect:
    build: .
    image: hopper:local
    command: [python, -m, hopper.blocks.server, --host, 0.0.0.0]
    environment:
      PREFECT_SERVER_DATABASE_CONNECTION_URL: postgresql+asyncpg://hopper:${POSTGRES_PASSWORD}@postgres/prefect
      PREFECT_SERVER_API_AUTH_STRING: admin:${PREFECT_PASSWORD}
      # Prefect's default lets any web page call it.
      PREFECT_SERVER_API_CORS_ALLOWED_ORIGINS: ${PREFECT_PUBLIC_URL:-http://localhost:4200}
      PREFECT_SERVER_UI_API_URL: ${PREFECT_PUBLIC_URL:-http://127.0.0.1:4200}/api
      PREFECT_UI_URL: ${PREFECT_PUBLIC_URL:-http://127.0.0.1:4200}
      PREFECT_UI_STATIC_DIRECTORY: /data/ui
      # A lease kept in memory is lost with its server, and its deployment would then never run again.
      PREFECT_SERVER_CONCURRENCY_LEASE_STORAGE: prefect.server.concurrency.lease_storage.filesystem
      PREFECT_SERVER_SERVICES_DB_VACUUM_ENABLED: events,flow_runs
      PREFECT_SERVER_SERVICES_DB_VACUUM_RETENTION_PERIOD: P7D
    volumes: ["prefect:/data"]
    ports: ["127.0.0.1:4200:4200"]
    init: true
    restart: unless-stopped
    depends_on:
      postgres: {condition: service_healthy}
    healthcheck:
      test: [CMD, python, -c, "import httpx; httpx.get('http://127.0.0.1:4200/api/health').raise_for_status()"]
      interval: 10s
      retries: 30

  register:
    <<: *hopper
    command: [hopper, register]
    restart: "no"
    depends_on:
      prefect: {condition: service_healthy}

  worker:
    <<: *hopper
    command: [hopper, worker, --pool, cpu]
    deploy: {replicas: 2}

  feed-watcher:
    <<: *hopper
    command: [hopper, watch]

  web:
    <<: *hopper
    command: [hopper, serve, --host, 0.0.0.0]
    environment:
      <<: *environment
      HOPPER_CONSOLE_PASSWORD: ${HOPPER_CONSOLE_PASSWORD:?Run scripts/make-passwords}
      PREFECT_UI_URL: ${PREFECT_PUBLIC_URL:-http://127.0.0.1:4200}
    ports: ["127.0.0.1:8000:8000"]

  ollama:
    profiles: [gpu]
    image: ollama/ollama
    volumes: ["models:/root/.ollama"]
    restart: unless-stopped
    healthcheck:
      test: [CMD, ollama, list]
      interval: 10s
      retries: 30
    deploy:
      resources:
        reservations:
          devices: [{driver: nvidia, count: all, capabilities: [gpu]}]

  # Downloads the model once, into the volume of the service above.
  ollama-model:
    profiles: [gpu]
    image: ollama/ollama
    entrypoint: [sh, -c, 'ollama show "$$MODEL" >/dev/null 2>&1 || ollama pull "$$MODEL"']
    environment:
      MODEL: ${PRISM_SCORE_MODEL:-gemma3:12b}
      OLLAMA_HOST: http://ollama:11434
    depends_on:
      ollama: {condition: service_healthy}

  gpu-worker:
    <<: *hopper
    profiles: [gpu]
    command: [hopper, worker, --pool, gpu, --limit, "1"]
    environment:
      <<: *environment
      OLLAMA_HOST: http://ollama:11434
    depends_on:
      register: {condition: service_completed_successfully}
      ollama-model: {condition: service_completed_successfully}

configs:
  prefect-database:
    content: CREATE DATABASE prefect;

volumes:
  data:
  models:
  postgres:
  prefect:
