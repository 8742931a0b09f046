CREATE TABLE entries (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    folder TEXT NOT NULL,
    name TEXT NOT NULL,
    body TEXT NOT NULL,
    expires REAL,
    UNIQUE (folder, name)
);
CREATE INDEX entries_by_age ON entries (folder, id);
CREATE INDEX entries_by_expiry ON entries (expires) WHERE expires IS NOT NULL;

CREATE TABLE leases (name TEXT PRIMARY KEY, holder TEXT NOT NULL, expires REAL NOT NULL);

CREATE TABLE counters (
    name TEXT NOT NULL,
    counter TEXT NOT NULL,
    total INTEGER NOT NULL,
    PRIMARY KEY (name, counter)
);
