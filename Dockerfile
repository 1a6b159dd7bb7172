FROM python:3.12-slim
COPY . /source
RUN pip install --no-cache-dir "/source[deploy,postgres]" \
    && useradd --create-home retriever \
    && install --directory --owner retriever --mode 700 /data
USER retriever
ENV RETRIEVER_DATA_DIR=/data XDG_CACHE_HOME=/data/cache
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=3m CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["gunicorn", "-c", "python:retriever_site.gunicorn", "--bind", "0.0.0.0:8000"]
