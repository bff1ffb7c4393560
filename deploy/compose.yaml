# Put PARLOUR_PUBLIC_HOST=play.example.org in a file named .env beside this one, then: docker compose up -d --build
# For browsers and phones too, with Caddy in front for HTTPS, add: COMPOSE_FILE=compose.yaml:compose.https.yaml
services:
  parlour:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    restart: unless-stopped
    ports:
      - "${PARLOUR_PUBLIC_PORT:-2222}:2222"
    # Any key of parlour.example.toml can be added here, as PARLOUR_ and its name in capitals.
    environment:
      PARLOUR_PUBLIC_HOST: "${PARLOUR_PUBLIC_HOST:-localhost}"
      PARLOUR_PUBLIC_PORT: "${PARLOUR_PUBLIC_PORT:-2222}"
      PARLOUR_PASSWORD:
      # Compose changes a password with $ or # in it, so Parlour reads that line of .env for itself.
      PARLOUR_ENV_FILE: /deploy/.env
    volumes:
      - data:/data
      - .:/deploy:ro
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    logging:
      driver: local

networks:
  # Without IPv6 here, Docker relays IPv6 visitors itself, and they all share its address and its limits.
  # On a machine that has IPv6 switched off, Docker refuses this: delete this whole section.
  default:
    enable_ipv6: true
    ipam:
      config:
        - subnet: fd82:22a7:1c05::/64

volumes:
  # It holds the host key. Named, so that it is found again wherever the checkout moves.
  data:
    name: parlour-data
