FROM python:3.13-slim
COPY pyproject.toml README.md LICENSE /src/
COPY bot /src/bot
COPY cogs /src/cogs
RUN pip install --no-cache-dir /src && useradd --system exalted && install -d -o exalted /data
USER exalted
WORKDIR /data
ENV EXALTED_DATABASE=/data/exalted.db
VOLUME /data
ENTRYPOINT ["exalted-bot"]
