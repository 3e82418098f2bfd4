/** Stands in front of jest-circus, to put the switchboard in the tests' context and to choose and follow the tests. */
import { createRequire } from "node:module";

export default function (globalConfig, config, environment, ...rest) {
  const { run, board, framework } = globalThis.__oracleJest;
  environment.global.__oracleBoard = board;
  const handle = environment.handleTestEvent?.bind(environment);
  const follow = follower(run, config.displayName ? [`[${config.displayName.name}]`] : []);
  environment.handleTestEvent = (event, state) => {
    follow(event, state);
    return handle?.(event, state);
  };
  const loaded = createRequire(import.meta.url)(framework);
  return (loaded.default ?? loaded)({ ...globalConfig, updateSnapshot: "none" }, config, environment, ...rest);
}

function follower(run, project) {
  const indexes = new Map();
  const choose = (block) => {
    for (const child of block.children) {
      if (child.children) choose(child);
      else {
        indexes.set(child, indexes.size);
        child.concurrent = false;
        if (!run.wants(indexes.get(child))) child.mode = "skip";
      }
    }
  };
  return ({ name, test, error }, state) => {
    if (name === "run_start") choose(state.rootDescribeBlock);
    else if (name === "test_start" && run.hasFailed) test.mode = "skip";
    else if (name === "test_start" && test.mode !== "skip") run.beginTest();
    if (name === "test_retry" || name === "error") run.troubled(error ?? name);
    else if (name === "test_done") {
      const outcome = test.errors.length > 0 ? "failed" : "passed";
      run.endTest(indexes.get(test), [...project, ...titlesOf(test)], outcome, test.errors.flat()[0]);
    }
  };
}

function titlesOf({ parent, name }) {
  return parent ? [...titlesOf(parent), name] : [];
}
