# This file makes three images, for x86-64 or for 64-bit ARM:
#
#     docker build -t nqueens .                          the two static programs, and nothing else
#     docker build -t nqueens-marker --target marker .   for marking homework, with compilers
#     docker build -t nqueens-gpu --target gpu .         for NVIDIA's GPUs, with OpenCL's loader

# The libraries are built before our sources are copied, so a change of ours does not rebuild them.
FROM debian:12-slim AS libraries
WORKDIR /libraries
RUN sed -i 's/^Types: deb$/Types: deb deb-src/' /etc/apt/sources.list.d/debian.sources \
    && apt-get update && apt-get install -y --no-install-recommends \
        gcc libc6-dev make cmake pkg-config dpkg-dev nasm opencl-c-headers \
    && apt-get source libmicrohttpd cjson libisal
COPY scripts/static-libraries /usr/local/bin/
RUN static-libraries /libraries /usr/local

# The programs hold glibc rather than musl, with which a small request takes two to four times as
# long. The linker warns that getaddrinfo needs shared libraries, but since version 2.34 glibc reads
# /etc/hosts and asks DNS without them.
FROM libraries AS static-programs
WORKDIR /src
COPY CMakeLists.txt openapi.yaml ./
COPY core core
COPY server server
RUN cmake -B build -DNQUEENS_MPI=OFF -DNQUEENS_GPU=OFF \
        -DCMAKE_EXE_LINKER_FLAGS='-static-pie -Wl,--gc-sections,-z,now,-z,noexecstack' \
    && cmake --build build --parallel "$(nproc)" --target nqueens nqueens-count \
    && install -D --strip -t /programs build/nqueens build/nqueens-count

# A static program cannot load a GPU's driver, so these programs use the system's glibc.
FROM static-programs AS gpu-programs
RUN cmake -B build -DNQUEENS_GPU=ON -DCMAKE_EXE_LINKER_FLAGS='-Wl,-z,now,-z,noexecstack' \
    && cmake --build build --parallel "$(nproc)" --target nqueens nqueens-count \
    && install --strip -t /programs build/nqueens build/nqueens-count

# NVIDIA's container toolkit brings in the driver that nvidia.icd names.
FROM debian:12-slim AS gpu
RUN apt-get update && apt-get install -y --no-install-recommends ocl-icd-libopencl1 \
    && rm -rf /var/lib/apt/lists/* \
    && mkdir -p /etc/OpenCL/vendors && echo libnvidia-opencl.so.1 > /etc/OpenCL/vendors/nvidia.icd
COPY --from=gpu-programs /programs /usr/local/bin
LABEL org.opencontainers.image.title="nqueens-gpu" \
      org.opencontainers.image.description="N-Queens solver that counts on NVIDIA's GPUs"
USER 65532:65532
ENV NQUEENS_BIND=* NQUEENS_DEVICE=gpu NVIDIA_DRIVER_CAPABILITIES=compute,utility
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s CMD ["nqueens", "--check-health"]
ENTRYPOINT ["nqueens"]

# `nqueens grade --submissions` builds and runs homework with these compilers and interpreters.
FROM debian:12-slim AS marker
RUN apt-get update && apt-get install -y --no-install-recommends \
        python3 default-jdk-headless gcc g++ libc6-dev nodejs \
    && rm -rf /var/lib/apt/lists/*
COPY --from=static-programs /programs /usr/local/bin
LABEL org.opencontainers.image.title="nqueens-marker" \
      org.opencontainers.image.description="Marks N-Queens programs in five languages"
USER 65532:65532

# The last stage is the one that is built by default.
FROM scratch AS service
COPY --from=static-programs /programs /usr/local/bin
LABEL org.opencontainers.image.title="nqueens" \
      org.opencontainers.image.description="N-Queens solver as an HTTP/JSON service" \
      org.opencontainers.image.version="2.0.0"
# The user is a number, so that Kubernetes can tell that it is not root.
USER 65532:65532
ENV PATH=/usr/local/bin NQUEENS_BIND=*
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s CMD ["nqueens", "--check-health"]
ENTRYPOINT ["nqueens"]
