# From the top of the checkout: docker build -f deploy/Dockerfile -t parlour .
FROM python:3.13-slim AS build
WORKDIR /src
COPY deploy/requirements.txt deploy/
RUN python3 -m venv /opt/parlour \
    && /opt/parlour/bin/pip install --no-cache-dir --require-hashes --only-binary :all: -r deploy/requirements.txt
COPY . .
RUN /opt/parlour/bin/pip install --no-cache-dir --no-deps --no-build-isolation .

FROM python:3.13-slim
RUN useradd --uid 10001 --user-group --home-dir /data --no-create-home --shell /usr/sbin/nologin parlour \
    && install -d -m 700 -o parlour -g parlour /data
COPY --from=build /opt/parlour /opt/parlour
ENV PATH=/opt/parlour/bin:$PATH
ENV PARLOUR_DATA_DIR=/data
USER 10001:10001
VOLUME /data
EXPOSE 2222
HEALTHCHECK --interval=60s --timeout=15s --start-period=20s CMD ["parlour", "status"]
ENTRYPOINT ["parlour"]
CMD ["serve"]
