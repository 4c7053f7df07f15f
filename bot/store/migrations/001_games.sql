CREATE TABLE doc (
    game INTEGER NOT NULL,
    kind TEXT NOT NULL,
    key TEXT NOT NULL,
    body TEXT NOT NULL,
    UNIQUE (game, kind, key)
);

-- Finds documents from outside their game: a place's game, a user's characters.
CREATE TABLE lookup (
    word TEXT NOT NULL,
    game INTEGER NOT NULL,
    kind TEXT NOT NULL,
    key TEXT NOT NULL,
    PRIMARY KEY (word, game, kind, key)
) WITHOUT ROWID;
CREATE INDEX lookup_by_doc ON lookup (game, kind, key);

CREATE TABLE journal (
    game INTEGER NOT NULL,
    number INTEGER NOT NULL,
    key TEXT NOT NULL UNIQUE,  -- of the interaction or timer, so that each applies once
    action INTEGER NOT NULL,
    user INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    rolled INTEGER NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0,
    body TEXT NOT NULL,
    UNIQUE (game, number)
);
CREATE INDEX journal_answers ON journal (game, action) WHERE action != number;

-- What undo needs, kept only for recent entries.
CREATE TABLE earlier (
    game INTEGER NOT NULL,
    number INTEGER NOT NULL,
    step TEXT NOT NULL,
    bodies TEXT NOT NULL,
    UNIQUE (game, number)
);

-- The games that hold anything of a user's, so that /privacy need not search them all.
CREATE TABLE member (
    user INTEGER NOT NULL,
    game INTEGER NOT NULL,
    PRIMARY KEY (user, game)
) WITHOUT ROWID;
CREATE INDEX member_by_game ON member (game);
CREATE TRIGGER enrol AFTER INSERT ON journal WHEN new.user BEGIN
    INSERT OR IGNORE INTO member VALUES (new.user, new.game);
END;
