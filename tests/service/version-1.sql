-- A database as schema version 1 stores it. Every later release has to open it, so it never changes.
PRAGMA user_version = 1;
CREATE TABLE people (
  number INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE,
  token_hash TEXT UNIQUE,
  added_at TEXT NOT NULL
);
CREATE TABLE submissions (
  number INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  person INTEGER REFERENCES people,
  problem TEXT NOT NULL,
  language TEXT NOT NULL,
  submitted_at TEXT NOT NULL,
  verdict TEXT,
  cpu_ms REAL,
  stopped INTEGER NOT NULL DEFAULT 0,
  memory_kib REAL,
  limit_ms REAL
);
CREATE INDEX submissions_by_problem ON submissions (problem, number);
CREATE INDEX submissions_by_person ON submissions (person, number);
CREATE INDEX accepted_by_time ON submissions (problem, cpu_ms) WHERE verdict = 'AC';
CREATE TABLE sources (
  submission TEXT PRIMARY KEY REFERENCES submissions (id),
  filename TEXT NOT NULL,
  source TEXT NOT NULL
);
CREATE TABLE tasks (
  number INTEGER PRIMARY KEY,
  key TEXT NOT NULL UNIQUE,
  submission TEXT NOT NULL REFERENCES submissions (id),
  kind TEXT NOT NULL,
  open_attempts INTEGER NOT NULL DEFAULT 0,
  result TEXT
);
CREATE INDEX unfinished_tasks ON tasks (number) WHERE result IS NULL;
INSERT INTO people VALUES (1, 'first', '25ce8325b79b57c8dbdcff1e291be951ccc8da20b33844d2805737d5bef9a6bd', '2026-12-25T09:00:00.000Z');
INSERT INTO submissions VALUES
  (1, '0123456789abcdef01', 1, '14500', 'c', '2026-12-25T09:01:00.000Z', 'CE', NULL, 0, NULL, 2000),
  (2, '0123456789abcdef02', NULL, '14500', 'python', '2026-12-25T09:02:00.000Z', NULL, NULL, 0, NULL, NULL);
INSERT INTO sources VALUES ('0123456789abcdef01', 'a.c', '?'), ('0123456789abcdef02', 'b.py', 'print(0)');
INSERT INTO tasks VALUES
  (1, '0123456789abcdef01.grade', '0123456789abcdef01', 'grade', 0, '{"problem":"14500","solution":"a.c","language":"c","verdict":"CE","sandbox":"full","maxN":null,"tests":[],"testCount":132,"testsHash":null,"failure":null,"message":"a.c:1:1: error","limits":{"timeMs":2000,"memoryMB":512,"outputMB":64},"build":null}'),
  (2, '0123456789abcdef02.grade', '0123456789abcdef02', 'grade', 1, NULL);
