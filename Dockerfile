# Quicker than 3.11, the oldest that will do: see docs/performance.md.
FROM python:3.13-slim-bookworm

ENV PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_NO_CACHE_DIR=1 PYTHONUNBUFFERED=1

# The dependencies come first, so that a change of code reuses their layer.
COPY requirements.txt /source/
RUN pip install --requirement /source/requirements.txt
COPY . /source/
RUN pip install --no-deps /source

RUN useradd --uid 1000 --create-home tabletopper \
    && install --directory --owner tabletopper --group tabletopper --mode 700 /data /backups
USER tabletopper
WORKDIR /data
ENV TABLETOPPER_DATA_DIR=/data

EXPOSE 8000
CMD ["tabletopper", "serve", "--host", "0.0.0.0", "--port", "8000"]
