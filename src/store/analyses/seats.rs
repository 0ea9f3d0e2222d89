//! The `analysed_seats` rows, which follow from a match's analysis and its seats.

use sqlx::FromRow;
use uuid::Uuid;

use super::placed::Placed;
use crate::domain::analysis::{Mark, Stage};
use crate::domain::words::Named;
use crate::domain::{Participation, Skill};
use crate::matchplay::Time;
use crate::store::codec::marks::{Marks, write_sums};
use crate::store::columns::Columns;
use crate::store::{Connection, Result};

#[derive(PartialEq, FromRow)]
struct AnalysedSeat {
    player_id: Uuid,
    opponent_id: Option<Uuid>,
    ended_at: Option<Time>,
    counted: bool,
    imported: bool,
    public: bool,
    variant: String,
    plays: i32,
    cube_decisions: i32,
    play_loss: f64,
    cube_loss: f64,
    luck: f64,
    worst_grade: i32,
    positions: Vec<u8>,
    marks: Vec<u8>,
    sums: Vec<u8>,
}

impl AnalysedSeat {
    /// Somebody with no one side, such as the importer of other people's match, has no decisions in it.
    fn new(seat: &Participation, analysis: &Placed) -> AnalysedSeat {
        let skill = seat.side.map(|side| Skill::from(analysis.whole.totals[side])).unwrap_or_default();
        let (mut marks, mut worst_grade) = (Marks::default(), 0);
        for (decision, offset) in analysis.decisions_of(seat.side) {
            let mark = Mark::of(decision, offset);
            worst_grade = worst_grade.max(mark.grade.0);
            marks.push(&mark);
        }
        AnalysedSeat {
            player_id: seat.player_id,
            opponent_id: seat.opponent_id,
            ended_at: seat.ended_at,
            counted: seat.counted,
            imported: seat.imported,
            public: seat.public,
            variant: seat.variant.name().to_owned(),
            plays: skill.plays as i32,
            cube_decisions: skill.cube_decisions as i32,
            play_loss: skill.play_loss,
            cube_loss: skill.cube_loss,
            luck: skill.luck,
            worst_grade: worst_grade.into(),
            positions: marks.positions,
            marks: marks.marks,
            sums: write_sums(Stage::sums(analysis.decisions_of(seat.side).map(|(decision, _)| decision))),
        }
    }

    fn set_in(self, columns: Columns) -> Columns {
        columns
            .set("player_id", self.player_id)
            .set("opponent_id", self.opponent_id)
            .set("ended_at", self.ended_at)
            .set("counted", self.counted)
            .set("imported", self.imported)
            .set("public", self.public)
            .set("variant", self.variant)
            .set("plays", self.plays)
            .set("cube_decisions", self.cube_decisions)
            .set("play_loss", self.play_loss)
            .set("cube_loss", self.cube_loss)
            .set("luck", self.luck)
            .set("worst_grade", self.worst_grade)
            .set("positions", self.positions)
            .set("marks", self.marks)
            .set("sums", self.sums)
    }
}

fn derive(analysis: Option<&Placed>) -> Vec<AnalysedSeat> {
    analysis.iter().flat_map(|placed| placed.seats.iter().map(|seat| AnalysedSeat::new(seat, placed))).collect()
}

pub(super) async fn replace(connection: &mut Connection, id: Uuid, analysis: Option<&Placed<'_>>) -> Result<()> {
    sqlx::query("DELETE FROM analysed_seats WHERE match_id = $1").bind(id).execute(&mut *connection).await?;
    let seats = derive(analysis);
    if seats.is_empty() {
        return Ok(());
    }
    let rows = seats.into_iter().fold(Columns::default(), |rows, seat| seat.set_in(rows.set("match_id", id)));
    rows.insert_into("analysed_seats").build().execute(connection).await?;
    Ok(())
}

pub(super) async fn agree(connection: &mut Connection, id: Uuid, analysis: Option<&Placed<'_>>) -> Result<bool> {
    let sql = "SELECT player_id, opponent_id, ended_at, counted, imported, public, variant, plays, cube_decisions,
            play_loss, cube_loss, luck, worst_grade, positions, marks, sums
        FROM analysed_seats WHERE match_id = $1 ORDER BY player_id";
    let stored: Vec<AnalysedSeat> = sqlx::query_as(sql).bind(id).fetch_all(connection).await?;
    Ok(stored == derive(analysis))
}
