// Runs the shell steps of action.yml as GitHub's runner would, and notes what the other steps are given.
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { runInNewContext } from 'node:vm';
import yaml from 'js-yaml';
import { root, scratch, write } from '../../../oracle/cli/tests/harness.js';
import { attempt } from './installing.js';

export const action = yaml.load(readFileSync(join(root, 'action.yml'), 'utf8'));
export const PYTHON_PORT = `python3 -B '${join(root, 'examples/python/adapter.py')}'`;

/** GitHub's expressions are nearly JavaScript's. A name may have hyphens, and what is not set is empty. */
function evaluate(expression, context) {
  const lookUp = (path) => path.split('.').reduce((object, key) => object?.[key], context) ?? '';
  return runInNewContext(
    expression.replace(/\b(inputs|steps|github|runner)\.[\w.-]+/g, (path) => JSON.stringify(lookUp(path))),
    {
      cancelled: () => false,
      endsWith: (text, end) => text.endsWith(end),
      format: (text, value) => text.replace('{0}', value),
    },
  );
}

export function runAction(given, { workspace = scratch(), temp = scratch(), server = '', matchedKey } = {}) {
  const inputs = Object.entries(action.inputs).map(([name, input]) => [name, given[name] ?? input.default]);
  const context = {
    inputs: Object.fromEntries(inputs),
    steps: { cache: { outputs: { 'cache-matched-key': matchedKey } } },
    github: { server_url: `file://${server}`, action_repository: 'owner/rigproof' },
    runner: { os: 'Linux' },
  };
  const fill = (text) => text.replace(/\$\{\{(.*?)\}\}/gs, (_, expression) => evaluate(expression, context));
  const fillAll = (map = {}) =>
    Object.fromEntries(Object.entries(map).map(([key, text]) => [key, fill(text)]));
  const newFile = () => write(join(scratch(), 'file'), '');
  const files = { GITHUB_STEP_SUMMARY: newFile(), GITHUB_PATH: newFile() };
  const job = { status: 0, log: '', used: {} };

  for (const step of action.runs.steps) {
    const condition = (step.if ?? 'true').replace(/^\$\{\{|\}\}$/g, '');
    if ((job.status !== 0 && !condition.includes('cancelled()')) || !evaluate(condition, context)) continue;
    if (step.uses) {
      (job.used[step.uses] ??= []).push(fillAll(step.with));
      continue;
    }
    const runner = { ...files, GITHUB_OUTPUT: newFile(), GITHUB_ACTION_PATH: root, RUNNER_TEMP: temp };
    const { status, output } = attempt('bash', ['-eo', 'pipefail', '-c', step.run], {
      cwd: resolve(workspace, fill(step['working-directory'] ?? '.')),
      env: { PATH: process.env.PATH, ...runner, ...fillAll(step.env) },
    });
    job.status = status;
    job.log += output;
    const lines = readFileSync(runner.GITHUB_OUTPUT, 'utf8').matchAll(/^(\w+)=(.*)/gm);
    context.steps[step.id] = { outputs: Object.fromEntries([...lines].map((line) => line.slice(1))) };
  }
  const [summary, path] = Object.values(files).map((file) => readFileSync(file, 'utf8'));
  const outputs = Object.entries(action.outputs).map(([name, { value }]) => [name, fill(value)]);
  return { ...job, summary, path, outputs: Object.fromEntries(outputs) };
}
