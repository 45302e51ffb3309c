"""Schemathesis, against our own description on loopback."""

import os
import subprocess
import sys

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
EXAMPLES = os.environ.get("TABLEWRIGHT_EXAMPLES", "10")


def test_no_request_gets_a_5xx_or_an_undescribed_reply(own_server, tmp_path):
    host, _ = own_server.demo()
    for sitter in ("open", "me"):
        host.do("table.seat", {"seat": "p1", "to": sitter})
    # With a real table and token, requests get past the door. The one that would delete it gets other ids.
    (tmp_path / "schemathesis.toml").write_text(
        f"""
        headers = {{ Authorization = "Bearer {host.token}" }}
        [[operations]]
        exclude-method = "DELETE"
        parameters = {{ "path.table_id" = "{host.table}" }}
        """
    )
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{own_server.url}/schema/openapi.json"]
    options = ["--checks", CHECKS, "--max-examples", EXAMPLES, "--seed", "1", "--phases", "coverage,fuzzing"]
    environment = os.environ | {"NO_PROXY": "*", "no_proxy": "*"}
    done = subprocess.run([*command, *options], cwd=tmp_path, env=environment, capture_output=True, text=True)
    print(done.stdout)
    assert done.returncode == 0, done.stdout + done.stderr
    assert '{route="/api/tables/{table_id}/commands",status="422"}' in own_server.http.get("/metrics").text
