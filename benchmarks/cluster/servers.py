"""A real Kubernetes API server and a real Prometheus, filled with a fleet. Each counts the requests that it serves."""

import contextlib
import http.client
import json
import os
import re
import shlex
import shutil
import socket
import ssl
import subprocess
import time
import urllib.parse
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import fleet

HERE = Path(__file__).resolve().parent
CONNECTIONS = 16
HOUR = 3600
GOOD_FOR = 12 * HOUR  # History is written this far ahead, so that later runs can use it.


def total(metrics: bytes, series: str) -> int:
    return round(sum(float(value) for value in re.findall(rf"^{series}.* (\S+)$", metrics.decode(), re.MULTILINE)))


class Kubernetes:
    def __init__(self, url: str, authority: str, token: str):
        self.url, self.authority, self.token = url, authority, token
        self.tls = ssl.create_default_context(cafile=authority)

    def connect(self, timeout: float | None = None):
        return contextlib.closing(http.client.HTTPSConnection(urllib.parse.urlsplit(self.url).netloc, context=self.tls, timeout=timeout))

    def ask(self, api: http.client.HTTPSConnection, method: str, path: str, body: dict | None = None) -> http.client.HTTPResponse:
        api.request(method, path, body and json.dumps(body).encode(), {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"})
        reply = api.getresponse()
        if reply.status >= 300:
            raise SystemExit(f"{method} {path}: {reply.status} {reply.read().decode()}")
        return reply

    def call(self, method: str, path: str, body: dict | None = None) -> bytes:
        with self.connect() as api:
            return self.ask(api, method, path, body).read()

    def create_all(self, path: str, objects: Iterable[dict]) -> None:
        """Over a few lasting connections, as a TLS handshake costs more than an object."""

        def create(share: list[dict]) -> None:
            with self.connect() as api:
                for one in share:
                    self.ask(api, "POST", path, one).read()

        objects = list(objects)
        with ThreadPoolExecutor(CONNECTIONS) as pool:
            list(pool.map(create, (objects[first::CONNECTIONS] for first in range(CONNECTIONS))))

    def watch(self, path: str, version: str, timeout: float) -> Iterator[dict]:
        """Each object as it changes after that version. The server ends a watch that lags in a burst, so it is resumed."""
        while True:
            with self.connect(timeout) as api:
                for line in self.ask(api, "GET", f"{path}?watch=1&resourceVersion={version}"):
                    event = json.loads(line)
                    if event["type"] == "ERROR":
                        raise SystemExit(f"Watching {path}: {event['object']['message']}")
                    version = event["object"]["metadata"]["resourceVersion"]
                    yield event["object"]

    def reader(self, kubeconfig: Path) -> "Kubernetes":
        """A service account that may only read. No other is in use, which tells its requests from the controllers'."""
        rbac, named = "/apis/rbac.authorization.k8s.io/v1", {"metadata": {"name": "reader"}}
        self.call("POST", "/api/v1/namespaces/default/serviceaccounts", named)
        self.call("POST", f"{rbac}/clusterroles", named | {"rules": [{"apiGroups": ["*"], "resources": ["*"], "verbs": ["get", "list"]}]})
        self.call("POST", f"{rbac}/clusterrolebindings", named | {
            "roleRef": {"kind": "ClusterRole", "name": "reader"},
            "subjects": [{"kind": "ServiceAccount", "namespace": "default", "name": "reader"}],
        })
        reply = self.call("POST", "/api/v1/namespaces/default/serviceaccounts/reader/token", {"spec": {"expirationSeconds": GOOD_FOR}})
        token = json.loads(reply)["status"]["token"]
        kubeconfig.write_text(json.dumps({
            "apiVersion": "v1", "kind": "Config", "current-context": "fleet",
            "clusters": [{"name": "fleet", "cluster": {"server": self.url, "certificate-authority": self.authority}}],
            "users": [{"name": "reader", "user": {"token": token}}],
            "contexts": [{"name": "fleet", "context": {"cluster": "fleet", "user": "reader"}}],
        }))
        return Kubernetes(self.url, self.authority, token)

    def fill(self, workloads: list[fleet.Workload]) -> None:
        for namespace in {workload.namespace for workload in workloads}:
            self.call("POST", "/api/v1/namespaces", {"metadata": {"name": namespace}})
        with ThreadPoolExecutor(8) as pool:
            list(pool.map(lambda workload: [self.call("POST", *each) for each in workload.objects()], workloads))
        while not all(self.ready(kind) for kind in ("statefulsets", "deployments")):
            time.sleep(3)
        live = {pod["metadata"]["name"] for pod in json.loads(self.call("GET", "/api/v1/pods"))["items"]}
        if missing := {pod for workload in workloads for pod in workload.live_pods()} - live:
            raise SystemExit(f"{len(missing)} of the history's newest pods do not run, such as {min(missing)}.")

    def ready(self, kind: str) -> bool:
        items = json.loads(self.call("GET", f"/apis/apps/v1/{kind}"))["items"]
        return all(one["status"].get("availableReplicas") == one["spec"]["replicas"] for one in items)

    def requests(self) -> int:
        return total(self.call("GET", "/metrics"), 'apiserver_flowcontrol_dispatched_requests_total{flow_schema="service-accounts"')


@contextlib.contextmanager
def control_plane(folder: Path, nodes: int, **settings: str):
    """With no scheduler. The settings are those of .ci/services/kubernetes."""
    script = HERE.parent.parent / ".ci/services/kubernetes"
    env = os.environ | {"TRIMTAB_SERVICES": str(folder), "TRIMTAB_KUBE_SCHEDULER": "0"} | settings
    subprocess.run([script, "install"], env=env, check=True)
    exports = subprocess.check_output([script, "up", str(nodes)], env=env, text=True)
    try:
        said = dict(word.split("=", 1) for word in shlex.split(exports) if "=" in word)
        yield Kubernetes(said["TRIMTAB_KUBE_URL"], said["TRIMTAB_KUBE_CA"], said["TRIMTAB_KUBE_TOKEN"])
    finally:
        subprocess.run([script, "down"], env=env, check=True)


@contextlib.contextmanager
def kubernetes(folder: Path, workloads: list[fleet.Workload]):
    with control_plane(folder, len(workloads) // fleet.PODS_ON_A_NODE + 1) as admin:
        admin.fill(workloads)
        yield admin


class Prometheus:
    def __init__(self):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"

    def get(self, path: str) -> bytes:
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.port)) as web:
            web.request("GET", path)
            return web.getresponse().read()

    def ready(self) -> bool:
        with contextlib.suppress(ConnectionError):
            return b"is Ready" in self.get("/-/ready")
        return False

    def requests(self) -> int:
        return total(self.get("/metrics"), 'prometheus_http_requests_total{.*handler="/api/')

    def cpu_seconds(self) -> int:
        return total(self.get("/metrics"), "process_cpu_seconds_total")


def backfill(folder: Path, workloads: list[fleet.Workload]) -> None:
    written = folder / "written"
    sources = [(HERE / name).stat().st_mtime for name in ("fleet.py", "History.java")]
    if written.exists() and written.stat().st_mtime > max(time.time() - GOOD_FOR + HOUR, *sources):
        return
    shutil.rmtree(folder, ignore_errors=True)
    now = int(time.time()) // fleet.SCRAPE * fleet.SCRAPE
    lives = ("\t".join(map(str, life)) for workload in workloads for life in workload.lives(now - fleet.DAYS * fleet.DAY, now + GOOD_FOR))
    subprocess.run(["java", HERE / "History.java", folder], input="\n".join(lives), text=True, check=True)
    written.touch()


@contextlib.contextmanager
def prometheus(folder: Path, workloads: list[fleet.Workload]):
    backfill(folder, workloads)
    server = Prometheus()
    command = ["prometheus", "--config.file", os.devnull, "--storage.tsdb.path", folder, "--web.listen-address", f"127.0.0.1:{server.port}"]
    with open(folder / "log", "w") as log, subprocess.Popen(command, stderr=log) as process:
        try:
            while not server.ready():
                if process.poll() is not None:
                    raise SystemExit(f"Prometheus stopped. See {log.name}.")
                time.sleep(0.2)
            yield server
        finally:
            process.terminate()
