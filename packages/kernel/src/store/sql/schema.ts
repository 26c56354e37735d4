/** The column types on which databases differ. `key` is text that sorts by its bytes. */
export interface ColumnTypes {
  key: string;
  bytes: string;
  /** A primary key that counts up by itself. */
  counter: string;
}

/**
 * The schema's history: entry n takes version n to n + 1. Add to the end, and never edit a released
 * entry. JSON is kept as text, because a record's hash depends on its exact spelling.
 */
export const migrations = ({ key, bytes, counter }: ColumnTypes): string[] => [
  `CREATE TABLE sessions (
     id ${key} PRIMARY KEY,
     epoch BIGINT NOT NULL DEFAULT 0,
     token TEXT,
     holder TEXT,
     expires BIGINT NOT NULL DEFAULT 0,
     seq BIGINT NOT NULL DEFAULT 0,
     hash TEXT NOT NULL DEFAULT '',
     ordinal BIGINT NOT NULL DEFAULT 0,
     status TEXT,
     summary TEXT
   );
   CREATE INDEX sessions_by_age ON sessions (ordinal, id);
   CREATE INDEX sessions_by_status ON sessions (status, ordinal, id);

   CREATE TABLE records (
     session ${key} NOT NULL, seq BIGINT NOT NULL, hash TEXT NOT NULL, body TEXT NOT NULL,
     PRIMARY KEY (session, seq)
   );

   CREATE TABLE blobs (hash ${key} PRIMARY KEY, bytes ${bytes} NOT NULL);
   CREATE TABLE blob_refs (session ${key} NOT NULL, hash ${key} NOT NULL, PRIMARY KEY (session, hash));
   CREATE INDEX blob_refs_by_hash ON blob_refs (hash);

   CREATE TABLE mail (
     session ${key} NOT NULL, number BIGINT NOT NULL, digest ${key} NOT NULL,
     token TEXT NOT NULL, body TEXT NOT NULL,
     PRIMARY KEY (session, number), UNIQUE (session, digest)
   );

   CREATE TABLE charges (line ${counter}, id ${key} NOT NULL UNIQUE, time ${key} NOT NULL, body TEXT NOT NULL);
   CREATE INDEX charges_by_time ON charges (time, line);
   CREATE TABLE accounts (name ${key} PRIMARY KEY, nano BIGINT NOT NULL);
   CREATE TABLE holds (
     charge ${key} NOT NULL, account ${key} NOT NULL, session ${key} NOT NULL, nano BIGINT NOT NULL,
     PRIMARY KEY (charge, account)
   );
   CREATE INDEX holds_by_account ON holds (account);
   CREATE INDEX holds_by_session ON holds (session);`,

  `ALTER TABLE sessions ADD COLUMN profile ${key} NOT NULL DEFAULT '""';
   ALTER TABLE sessions ADD COLUMN repo TEXT;
   ALTER TABLE sessions ADD COLUMN label TEXT;
   ALTER TABLE sessions ADD COLUMN checked TEXT;
   ALTER TABLE sessions ADD COLUMN pulled INTEGER;
   ALTER TABLE sessions ADD COLUMN updated ${key};
   ALTER TABLE sessions ADD COLUMN search TEXT;
   CREATE INDEX sessions_by_profile ON sessions (profile, ordinal, id);

   CREATE TABLE backfills (name ${key} PRIMARY KEY, place TEXT NOT NULL);
   INSERT INTO backfills (name, place) SELECT 'summaries', '' WHERE EXISTS (SELECT 1 FROM sessions);

   CREATE TABLE pools (name ${key} NOT NULL, per ${key} NOT NULL, written BIGINT, cap BIGINT, PRIMARY KEY (name, per));

   CREATE TABLE subscribers (name ${key} PRIMARY KEY, expires BIGINT NOT NULL);
   CREATE TABLE outbox (
     subscriber ${key} NOT NULL, id ${key} NOT NULL, body TEXT NOT NULL,
     due BIGINT NOT NULL, tries BIGINT NOT NULL DEFAULT 0,
     PRIMARY KEY (subscriber, id)
   );
   CREATE INDEX outbox_by_due ON outbox (subscriber, due);`,

  `ALTER TABLE sessions ADD COLUMN digest TEXT;

   CREATE TABLE folds (
     session ${key} PRIMARY KEY, format TEXT NOT NULL, seq BIGINT NOT NULL, hash TEXT NOT NULL,
     checksum BIGINT NOT NULL, digest TEXT NOT NULL, bytes ${bytes} NOT NULL
   );

   ALTER TABLE charges ADD COLUMN totalled INTEGER NOT NULL DEFAULT 0;
   CREATE INDEX charges_to_total ON charges (line) WHERE totalled = 0;
   CREATE TABLE totals (
     name ${key} PRIMARY KEY, shelf ${key} NOT NULL, digest TEXT NOT NULL, body TEXT NOT NULL
   );
   CREATE INDEX totals_by_shelf ON totals (shelf);`,

  `ALTER TABLE charges ADD COLUMN checksum BIGINT;
   ALTER TABLE accounts ADD COLUMN inverted BIGINT NOT NULL DEFAULT 0;
   UPDATE accounts SET inverted = -1 - nano;`,
];
