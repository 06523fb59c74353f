FROM python:3.13-slim

COPY . /src
RUN pip install --no-cache-dir --constraint /src/constraints.txt /src \
    && useradd --create-home banneret \
    && install -d -o banneret /data

USER banneret
ENV BANNERET_DATA=/data PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["banneret"]
CMD ["serve", "--lan", "--no-browser"]
