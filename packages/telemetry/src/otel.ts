// `node --import muruna/otel app.js` starts the OpenTelemetry SDK from the OTEL_* variables, or from the file that
// OTEL_CONFIG_FILE names. It patches no module.
import { createRequire } from 'node:module';
import { isOlder } from './is-older.ts';
import { flushSdk, waitBriefly } from './sdk.ts';

interface Sdk {
  shutdown(): Promise<void>;
}

interface SdkPackage {
  NodeSDK: new () => Sdk & { start(): void };
  startNodeSDK(options: object): Sdk;
}

const SDK_PACKAGE = '@opentelemetry/sdk-node';
/** The peer range is open, so that an application with an older SDK of its own can install Muruna. */
const OLDEST_SDK = '0.217';
const SIGNALS = ['TRACES', 'METRICS', 'LOGS'];
const { env } = process;

/** By `require`, because a top-level `await` would rule out `--require muruna/otel`. */
function loadSdk(): SdkPackage {
  const require = createRequire(import.meta.url);
  try {
    require.resolve(SDK_PACKAGE);
  } catch {
    throw new Error(`muruna/otel needs ${SDK_PACKAGE}, which is not installed. Run: npm install ${SDK_PACKAGE}`);
  }
  const version = sdkVersion(require);
  if (version !== undefined && isOlder(version, OLDEST_SDK)) {
    throw new Error(
      `muruna/otel needs ${SDK_PACKAGE} ${OLDEST_SDK} or later, but ${version} is installed. Upgrade it, or start the SDK yourself without muruna/otel.`,
    );
  }
  return require(SDK_PACKAGE);
}

/** Undefined from 0.300 on, which does not export its package.json. */
function sdkVersion(require: NodeJS.Require): string | undefined {
  try {
    return require(`${SDK_PACKAGE}/package.json`).version;
  } catch {
    return undefined;
  }
}

function hasDestination(signal: string): boolean {
  const names = [`OTEL_${signal}_EXPORTER`, `OTEL_EXPORTER_OTLP_${signal}_ENDPOINT`, 'OTEL_EXPORTER_OTLP_ENDPOINT'];
  return names.some((name) => env[name]?.trim());
}

/** Left alone, the SDK sends to localhost, records the command line, and passes any caller's baggage to every upstream. */
function saferDefaults(): [name: string, value: string][] {
  const defaults: [string, string][] = [
    ['OTEL_NODE_RESOURCE_DETECTORS', 'serviceinstance,host,env'],
    ['OTEL_PROPAGATORS', 'tracecontext'],
  ];
  for (const signal of SIGNALS) if (!hasDestination(signal)) defaults.push([`OTEL_${signal}_EXPORTER`, 'none']);
  return defaults.filter(([name]) => !env[name]?.trim());
}

/** The variables are the one form of settings that every version of the SDK reads alike. */
function startFromVariables({ NodeSDK }: SdkPackage): Sdk {
  const defaults = saferDefaults();
  for (const [name, value] of defaults) env[name] = value;
  const sdk = new NodeSDK();
  sdk.start();
  for (const [name] of defaults) delete env[name];
  return sdk;
}

function flushAtExit(sdk: Sdk): void {
  process.once('beforeExit', () => void waitBriefly(sdk.shutdown()));
  for (const signal of ['SIGTERM', 'SIGINT'] as const) {
    // First and only once, so that listeners which count the others, or raise the signal again, never meet this one.
    process.prependOnceListener(signal, () => {
      // The kernel drops a signal that process 1 does not handle.
      const survives = process.listenerCount(signal) > 0 || process.pid === 1;
      if (survives) return void flushSdk();
      // The same signal often arrives twice, and must not cut the flush short.
      const ignore = (): void => undefined;
      process.on(signal, ignore);
      void waitBriefly(sdk.shutdown()).then(() => process.off(signal, ignore).kill(process.pid, signal));
    });
  }
}

const sdkPackage = loadSdk();
// `NodeSDK` does not read the file. The SDK itself reports one that it cannot use.
if (env.OTEL_CONFIG_FILE?.trim()) flushAtExit(sdkPackage.startNodeSDK({}));
else if (SIGNALS.some(hasDestination)) flushAtExit(startFromVariables(sdkPackage));
