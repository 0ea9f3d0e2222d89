-- What a name looks like, so that no new name can pass for it. SQL cannot work that out, so Kotra fills in the
-- existing rows after migrating. They may look alike already, and each gets its own id as `look_exemption`.
-- A name taken since has the nil id there, so the indexes settle a race between two that look alike.
ALTER TABLE players
    ADD COLUMN look_as_written text COLLATE "C",
    ADD COLUMN look_in_small_letters text COLLATE "C",
    ADD COLUMN look_exemption uuid NOT NULL DEFAULT '00000000-0000-0000-0000-000000000000';
CREATE UNIQUE INDEX players_by_look_as_written ON players (look_as_written, look_exemption);
CREATE UNIQUE INDEX players_by_look_in_small_letters ON players (look_in_small_letters, look_exemption);
CREATE INDEX players_without_looks ON players (id) WHERE name IS NOT NULL AND look_as_written IS NULL;
