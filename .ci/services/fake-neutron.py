"""Enough of Neutron for Nova to give VMs an address: it stores what is posted, and filters lists.

While the file `hold` exists, a look at a quota makes the file `held` and waits. Nova asks for it
in the midst of a request to create a VM. Started by the `openstack` script: fake-neutron.py PORT
"""
import itertools
import json
import sys
import time
import uuid
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

store = defaultdict(dict)
numbers = itertools.count(10)


def wired(port):
    number = next(numbers)
    subnet = next(s for s in store["subnets"].values() if s["network_id"] == port["network_id"])
    return {
        "status": "ACTIVE",
        "mac_address": f"fa:16:3e:00:{number // 256:02x}:{number % 256:02x}",
        "fixed_ips": [{"subnet_id": subnet["id"], "ip_address": f"10.0.{number // 256}.{number % 256}"}],
        "binding:vif_type": "ovs",
    }


class Neutron(BaseHTTPRequestHandler):
    def route(self):
        url = urlsplit(self.path)
        _, _, kind, key, *_ = url.path.split("/") + ["", ""]
        return kind.replace("-", "_"), key, parse_qs(url.query)

    def sent(self, kind):
        return json.loads(self.rfile.read(int(self.headers["Content-Length"])))[kind[:-1]]

    def reply(self, status, document):
        body = json.dumps(document).encode() if document else b""
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def do_GET(self):
        kind, key, query = self.route()
        if kind == "quotas":
            while Path("hold").exists():
                Path("held").touch()
                time.sleep(0.1)
            self.reply(200, {"quota": {"port": -1}})
        elif key in store[kind]:
            self.reply(200, {kind[:-1]: store[kind][key]})
        elif key:
            self.reply(404, {"NeutronError": {"type": "NotFound", "message": key, "detail": ""}})
        else:
            filters = [(name, values) for name, values in query.items() if name not in ("fields", "limit")]
            items = list(store[kind].values())
            self.reply(200, {kind: [i for i in items if all(str(i.get(n)) in v for n, v in filters)]})

    def do_POST(self):
        kind, _, _ = self.route()
        item = {"id": str(uuid.uuid4()), "admin_state_up": True, **self.sent(kind)}
        if kind == "ports":
            item.update(wired(item))
        if kind == "subnets":
            store["networks"][item["network_id"]]["subnets"] = [item["id"]]
        store[kind][item["id"]] = item
        self.reply(201, {kind[:-1]: item})

    def do_PUT(self):
        kind, key, _ = self.route()
        store[kind][key].update(self.sent(kind))
        self.reply(200, {kind[:-1]: store[kind][key]})

    def do_DELETE(self):
        kind, key, _ = self.route()
        store[kind].pop(key, None)
        self.reply(204, None)


ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1])), Neutron).serve_forever()
