/** A standalone Spark cluster of two workers on loopback, behind Spark Connect. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { Folder, run } from "../../support/command.ts";
import { freePort } from "../postgresql_server.ts";

export const PYTHON = Deno.env.get("ORACLE_PYTHON") ?? "python3";
const HOST = "127.0.0.1";

async function until(what, isReady) {
  for (let waited = 0; !await isReady().catch(() => false); waited++) {
    assert.ok(waited < 600, `${what} did not start`);
    await new Promise((resolve) => setTimeout(resolve, 1000));
  }
}

export async function startCluster() {
  const home = await run([PYTHON, "-c", "import pyspark; print(pyspark.__path__[0])"]);
  assert.equal(home.code, 0, "this needs Java, and `pip install 'pyspark[connect]'`");
  const folder = new Folder();
  const [masterPort, masterPage, connectPort, driverPage] = [freePort(), freePort(), freePort(), freePort()];
  const master = `spark://${HOST}:${masterPort}`;
  const env = {
    SPARK_HOME: home.stdout.trim(),
    SPARK_LOCAL_IP: HOST,
    SPARK_LOCAL_DIRS: folder.at("local"),
    SPARK_SCALA_VERSION: "2.13",
    SPARK_MASTER_OPTS: "-Dspark.master.rest.enabled=false",
  };
  const processes = [];
  const start = (name, program, ...args) => {
    const script = `exec "$@" >${name}.log 2>&1`;
    const words = ["-c", script, name, join(env.SPARK_HOME, "bin", program), ...args.map(String)];
    processes.push(new Deno.Command("sh", { args: words, cwd: folder.path, env, detached: true }).spawn());
    processes.at(-1).ref();
  };
  const stop = async (process) => {
    try {
      Deno.kill(-process.pid, "SIGKILL");
    } catch {
      // It had ended.
    }
    await process.status;
  };
  const page = async (port, path) => (await fetch(`http://${HOST}:${port}${path}`)).json();
  const url = `sc://${HOST}:${connectPort}`;
  const cluster = {
    url,
    folder,
    async sql(...statements) {
      // The client can hang in its own exit handlers.
      const script = "import json, os, sys\nfrom pyspark.sql.connect.session import SparkSession\n" +
        "spark = SparkSession(connection=sys.argv[1])\n" +
        "print(json.dumps([spark.sql(each).collect() for each in json.load(sys.stdin)][-1]), flush=True)\nos._exit(0)";
      const { code, stdout, stderr } = await run([PYTHON, "-c", script, url], { stdin: JSON.stringify(statements) });
      assert.equal(code, 0, stderr.slice(0, 3000));
      return JSON.parse(stdout);
    },
    /** What Spark itself reports, such as `jobs` or `executors`. */
    async status(of) {
      const [{ id }] = await page(driverPage, "/api/v1/applications");
      return page(driverPage, `/api/v1/applications/${id}/${of}`);
    },
    stopServer: () => stop(processes.at(-1)),
    async [Symbol.asyncDispose]() {
      await Promise.all(processes.map(stop));
      folder[Symbol.dispose]();
    },
  };
  try {
    const place = (port) => ["--host", HOST, "--webui-port", port];
    start("master", "spark-class", "org.apache.spark.deploy.master.Master", ...place(masterPage), "--port", masterPort);
    await until("the master", () => page(masterPage, "/json/"));
    for (const name of ["worker1", "worker2"]) {
      const size = ["--cores", 1, "--memory", "2g", "--work-dir", folder.at(name)];
      start(name, "spark-class", "org.apache.spark.deploy.worker.Worker", ...place(freePort()), ...size, master);
    }
    const settings = {
      "connect.grpc.binding.address": HOST,
      "connect.grpc.binding.port": connectPort,
      "driver.host": HOST,
      "driver.memory": "2g",
      "executor.memory": "2g",
      "ui.port": driverPage,
      "sql.shuffle.partitions": 4,
      "sql.session.timeZone": "America/Lima",
      "sql.warehouse.dir": folder.at("warehouse"),
    };
    const flags = Object.entries(settings).flatMap(([name, value]) => ["--conf", `spark.${name}=${value}`]);
    const server = "org.apache.spark.sql.connect.service.SparkConnectServer";
    start("connect", "spark-submit", "--class", server, "--master", master, ...flags, "spark-internal");
    // The driver is listed among the executors.
    await until("the executors", async () => (await cluster.status("executors")).length === 3);
    await until(
      "Spark Connect",
      async () => (await Deno.connect({ hostname: HOST, port: connectPort })).close() ?? true,
    );
  } catch (error) {
    await cluster[Symbol.asyncDispose]();
    throw error;
  }
  return cluster;
}
