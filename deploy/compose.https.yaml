# Adds browsers to compose.yaml, behind Caddy at https://PARLOUR_PUBLIC_HOST. To use it, put this in .env:
# COMPOSE_FILE=compose.yaml:compose.https.yaml
services:
  parlour:
    environment:
      PARLOUR_WEB_PORT: "8222"
      PARLOUR_PUBLIC_URL: "https://${PARLOUR_PUBLIC_HOST:?put your domain in .env}"
      PARLOUR_TRUSTED_PROXIES: "${PARLOUR_PROXY_NETWORK:-10.82.22.0/29}"
    networks:
      default:
      proxy:
        aliases:
          - parlour-web

  caddy:
    image: caddy:2
    restart: unless-stopped
    ports:
      - "80:80"
      - "443:443"
      - "443:443/udp"
    environment:
      PARLOUR_DOMAIN: "${PARLOUR_PUBLIC_HOST:?put your domain in .env}"
      PARLOUR_UPSTREAM: parlour-web:8222
    networks:
      default:
      proxy:
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    read_only: true
    tmpfs:
      - /config
    cap_drop:
      - ALL
    cap_add:
      - NET_BIND_SERVICE
    security_opt:
      - no-new-privileges:true
    logging:
      driver: local

networks:
  # Only these two are on it, so its addresses are the ones to trust.
  proxy:
    internal: true
    ipam:
      config:
        - subnet: "${PARLOUR_PROXY_NETWORK:-10.82.22.0/29}"

volumes:
  certificates:
    name: parlour-certificates
