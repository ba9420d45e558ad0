# Extends the nqueens image with the compilers and interpreters that `nqueens grade --submissions`
# needs to build and run homework.
FROM nqueens
USER root
RUN apt-get update && apt-get install -y --no-install-recommends \
        python3 default-jdk-headless gcc g++ libc6-dev nodejs \
    && rm -rf /var/lib/apt/lists/*
USER 65532:65532
HEALTHCHECK NONE
ENTRYPOINT []
