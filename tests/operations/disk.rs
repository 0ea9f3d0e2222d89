//! Makes a cluster refuse every new row, as a full disk does.
//!
//! Really filling one needs a file system of its own, and so root. Here a trigger on each table raises the error
//! that PostgreSQL gives when a table cannot grow. Updates still succeed, as they do while they fit in their page,
//! so a heartbeat alone notices nothing. A full disk under the write-ahead log stops PostgreSQL, as a kill does.

use crate::cluster::Cluster;

const DISK_FULL: &str = "53100";

const TRIGGERS: &str = "CREATE SCHEMA disk;
    CREATE TABLE disk.state AS SELECT NULL::text AS error;
    CREATE FUNCTION disk.find_room() RETURNS trigger LANGUAGE plpgsql AS $$
    DECLARE code text := (SELECT error FROM disk.state);
    BEGIN
        IF code IS NOT NULL THEN RAISE 'the test refuses this row' USING ERRCODE = code; END IF;
        RETURN NEW;
    END $$;
    DO $$ DECLARE name text; BEGIN
        FOR name IN SELECT tablename FROM pg_tables WHERE schemaname = 'public' LOOP
            EXECUTE format('CREATE TRIGGER room BEFORE INSERT ON %I FOR EACH ROW EXECUTE FUNCTION disk.find_room()', name);
        END LOOP;
    END $$";

/// Migrates the cluster, and readies it for the others. No server should be running yet.
pub async fn install(cluster: &Cluster) {
    crate::cluster::succeeds(&["migrate", "--database-url", &cluster.url()]);
    cluster.execute(TRIGGERS).await;
}

pub async fn fill(cluster: &Cluster) {
    refuse_rows_with(cluster, DISK_FULL).await;
}

pub async fn refuse_rows_with(cluster: &Cluster, sqlstate: &str) {
    cluster.execute(&format!("UPDATE disk.state SET error = '{sqlstate}'")).await;
}

pub async fn free(cluster: &Cluster) {
    cluster.execute("UPDATE disk.state SET error = NULL").await;
}
