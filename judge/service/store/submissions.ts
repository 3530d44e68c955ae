// Submissions and their tasks. These tables, and not the queue, are the record of what is still to be done.
import { randomBytes } from 'node:crypto';
import type { GradeResult } from '../../model/records.ts';
import { worstTimeOf } from '../../records/any-result.ts';
import type { SubmissionSummary } from '../api.ts';
import { keyOf, type Task, type TaskKind } from '../task.ts';
import type { Database } from './database.ts';

export type NewSubmission = Omit<Task, 'key' | 'failedTest'>;

export interface StoredSubmission extends Omit<SubmissionSummary, 'isOwn' | 'status' | 'stopped' | 'score'> {
  /** As JSON. */
  score: string | null;
  stopped: 0 | 1;
  /** Null for one that came without a token. */
  owner: number | null;
}

export interface Filter {
  problem?: string;
  /** Null selects those that came without a token. */
  owner?: number | null;
  /** Selects submissions older than the one with this id. */
  before?: string;
  limit: number;
}

const SUMMARIES = `
  SELECT id, problem, language, name AS person, s.person AS owner, submitted_at AS submittedAt,
         verdict, cpu_ms AS cpuMs, stopped, memory_kib AS memoryKiB, limit_ms AS limitMs,
         (SELECT json_extract(result, '$.score') FROM tasks WHERE key = s.id || '.grade') AS score
  FROM submissions s LEFT JOIN people ON people.number = s.person`;

export class Submissions {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  /** Returns its id once it is on the disk. */
  add({ problem, language, filename, source }: NewSubmission, owner: number | null): string {
    const id = randomBytes(9).toString('hex');
    const database = this.#database;
    database.transaction(() => {
      const columns = 'id, person, problem, language, submitted_at';
      database.run(
        `INSERT INTO submissions (${columns}) VALUES (?, ?, ?, ?, ?)`,
        id,
        owner,
        problem,
        language,
        new Date().toISOString(),
      );
      database.run('INSERT INTO sources VALUES (?, ?, ?)', id, filename, source);
      this.addTask(id, 'grade');
    });
    return id;
  }

  /** Does nothing if it has such a task already. */
  addTask(id: string, kind: TaskKind): void {
    this.#database.run(
      'INSERT OR IGNORE INTO tasks (key, submission, kind) VALUES (?, ?, ?)',
      keyOf(id, kind),
      id,
      kind,
    );
  }

  /** Keeps the first result that a task gets. Returns whether this was it. */
  finish(key: string, result: GradeResult): boolean {
    const database = this.#database;
    return database.transaction(() => {
      const sql = 'UPDATE tasks SET result = ? WHERE key = ? AND result IS NULL';
      if (database.run(sql, JSON.stringify(result), key) === 0) return false;
      const worst = worstTimeOf({ ...result, kind: 'grade' });
      database.run(
        `UPDATE submissions SET verdict = ?, language = ?, cpu_ms = ?, stopped = ?, memory_kib = ?, limit_ms = ?
         WHERE id = (SELECT submission FROM tasks WHERE key = ? AND kind = 'grade')`,
        result.verdict,
        result.language,
        worst?.cpuMs ?? null,
        worst?.stopped ? 1 : 0,
        worst?.memoryKiB ?? null,
        result.limits.timeMs,
        key,
      );
      return true;
    });
  }

  /** Undefined if there is no such task, and null while it is unfinished. */
  resultOf(key: string): GradeResult | null | undefined {
    const row = this.#database.first<{ result: string | null }>('SELECT result FROM tasks WHERE key = ?', key);
    return row && JSON.parse(row.result ?? 'null');
  }

  /** Undefined unless it is unfinished. */
  taskOf(key: string): Task | undefined {
    const row = this.#database.first<NewSubmission & { id: string; kind: TaskKind }>(
      `SELECT id, kind, problem, language, filename, source FROM tasks
       JOIN submissions ON id = tasks.submission JOIN sources ON sources.submission = id
       WHERE key = ? AND result IS NULL`,
      key,
    );
    if (!row) return undefined;
    const { id, kind, ...entry } = row;
    return {
      key,
      ...entry,
      failedTest: kind === 'search' ? this.resultOf(keyOf(id, 'grade'))?.failure?.test : undefined,
    };
  }

  /** Oldest first. */
  unfinishedKeys(limit = -1): string[] {
    const sql = 'SELECT key FROM tasks WHERE result IS NULL ORDER BY number LIMIT ?';
    return this.#database.all<{ key: string }>(sql, limit).map(({ key }) => key);
  }

  /** Counts all unfinished tasks, or those queued before the task with this key. */
  countUnfinished(before = ''): number {
    const sql = `SELECT count(*) AS count FROM tasks
                 WHERE result IS NULL AND number < coalesce((SELECT number FROM tasks WHERE key = ?), 1e18)`;
    return this.#database.first<{ count: number }>(sql, before)!.count;
  }

  /** Changes the count of attempts that have begun and not ended, and returns it. */
  countAttempts(key: string, change: number): number {
    if (change !== 0)
      this.#database.run('UPDATE tasks SET open_attempts = open_attempts + ? WHERE key = ?', change, key);
    return this.#database.first<{ count: number }>('SELECT open_attempts AS count FROM tasks WHERE key = ?', key)!
      .count;
  }

  find(id: string): StoredSubmission | undefined {
    return this.#database.first(`${SUMMARIES} WHERE id = ?`, id);
  }

  sourceOf(id: string): Pick<NewSubmission, 'filename' | 'source'> {
    return this.#database.first('SELECT filename, source FROM sources WHERE submission = ?', id)!;
  }

  /** Newest first. */
  list({ problem, owner, before, limit }: Filter): StoredSubmission[] {
    const conditions = Object.entries({
      'problem = ?': problem,
      's.person IS ?': owner,
      's.number < (SELECT number FROM submissions WHERE id = ?)': before,
    }).filter((condition): condition is [string, string | number | null] => condition[1] !== undefined);
    const where = ['true', ...conditions.map(([sql]) => sql)].join(' AND ');
    const values = conditions.map(([, value]) => value);
    return this.#database.all(`${SUMMARIES} WHERE ${where} ORDER BY s.number DESC LIMIT ?`, ...values, limit);
  }

  /** The fastest accepted submission of each problem, by its id. */
  fastest(): Map<string, StoredSubmission> {
    // Beside min(), SQLite takes the other columns from the row that has the minimum.
    const best = "SELECT number, min(cpu_ms) FROM submissions WHERE verdict = 'AC' GROUP BY problem";
    const rows = this.#database.all<StoredSubmission>(`${SUMMARIES} WHERE s.number IN (SELECT number FROM (${best}))`);
    return new Map(rows.map((row) => [row.problem, row]));
  }
}
