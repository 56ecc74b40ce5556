# In this folder: cp example.env .env, fill it in, and run docker compose up -d
name: wordbridge

services:
  bot:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: .env
    environment:
      WORDBRIDGE_REDIS_URL: redis://redis
    volumes:
      - data:/data
    depends_on:
      redis:
        condition: service_started
      postgres:
        condition: service_healthy
        required: false
    init: true
    restart: unless-stopped
    stop_grace_period: 60s
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  redis:
    image: redis:8-alpine
    command: ["redis-server", "--save", "", "--maxmemory", "128mb", "--maxmemory-policy", "allkeys-lru"]
    restart: unless-stopped

  postgres:
    profiles: [postgres]
    image: postgres:18-alpine
    environment:
      POSTGRES_USER: wordbridge
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - postgres:/var/lib/postgresql
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "wordbridge"]
      interval: 5s
    restart: unless-stopped

volumes:
  data:
  postgres:
