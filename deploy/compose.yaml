# Riposte on PostgreSQL and Redis, behind Caddy. The settings go in .env, beside this file: see docs/hosts/hosting.md.
name: riposte

services:
  riposte:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    init: true
    restart: unless-stopped
    env_file: .env
    environment:
      RIPOSTE_PROXIES: ${RIPOSTE_PROXIES:-1}
      DATABASE_URL: postgresql://riposte:${POSTGRES_PASSWORD:?set it in .env}@postgresql:5432/riposte
      REDIS_URL: redis://redis:6379/0
    ulimits:
      nofile: 65536 # each reader holds a socket
    volumes:
      - data:/data
    depends_on:
      postgresql:
        condition: service_healthy
      redis:
        condition: service_started

  postgresql:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: riposte
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    # Its log would quote the row and the statement that failed, prose included.
    command: [postgres, -c, log_error_verbosity=terse, -c, log_min_error_statement=panic]
    volumes:
      - postgresql:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that sets up a new database answers on the Unix socket too soon.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, riposte]
      interval: 5s
      retries: 24

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""] # it holds nothing that must last

  caddy:
    image: caddy:2
    restart: unless-stopped
    # Riposte lets its address end in a slash, which to Caddy would mean the front page alone.
    command: [sh, -c, 'RIPOSTE_URL="$${RIPOSTE_URL%/}" exec caddy run --config /etc/caddy/Caddyfile --adapter caddyfile']
    environment:
      RIPOSTE_URL: ${RIPOSTE_URL:?set it in .env}
      RIPOSTE_UPSTREAMS: riposte:8000
    ulimits:
      nofile: 131072 # two for each reader
    ports:
      - "80:80"
      - "443:443"
      - "443:443/udp"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  certificates:
  data:
  postgresql:
