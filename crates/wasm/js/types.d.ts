export type Argument = string | number | bigint | Uint8Array;

/** An integer (a bigint beyond 2^53), a bulk, a status, nil or an array, which may hold errors. */
export type Reply = number | bigint | Uint8Array | string | null | (Reply | Error)[];

export interface Options {
  /** Whose replies and memory figures to give. "redis-8.10" is derived from release notes. */
  server?: "redis-8.8" | "redis-7.2" | "valkey-9.1" | "redis-8.10";
  /** Refuse commands whose keys lie in different Cluster slots. */
  cluster?: boolean;
}

export interface Report {
  steps: Step[];
  skipped: Skipped[];
}

/** A command that ran. */
export interface Step {
  /** Counted from 1. */
  line: number;
  /** In redis-cli's quoting. */
  command: string;
  /** As `redis-cli --no-raw` prints the reply, without the last newline. */
  output: string;
  /** The output is only the start of the reply, since the run's replies passed 64 MiB. */
  truncated: boolean;
  /** What the reader did to the line, or saw in it and left. */
  cleanups: string[];
  warnings: Warning[];
}

/** Text that did not run. */
export interface Skipped {
  line: number;
  text: string;
  reason: string;
  warnings: Warning[];
}

export interface Warning {
  /** Such as "sparse-offset". */
  code: string;
  level: "note" | "warning" | "danger";
  message: string;
}
