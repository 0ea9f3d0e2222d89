//! The `analysed_seats` rows, which follow from a match's analysis and its seats.

use sqlx::FromRow;
use uuid::Uuid;

use crate::domain::analysis::{Analysis, Mark};
use crate::domain::words::Named;
use crate::domain::{Participation, Skill};
use crate::matchplay::Time;
use crate::store::codec::marks::Marks;
use crate::store::codec::write_analysis;
use crate::store::columns::Columns;
use crate::store::{Connection, Result, seats};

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
}

impl AnalysedSeat {
    /// Somebody with no one side, such as the importer of other people's match, has no decisions in it.
    fn new(seat: &Participation, analysis: &Analysis, offsets: &[u32]) -> AnalysedSeat {
        let skill = seat.side.map(|side| Skill::from(analysis.totals[side])).unwrap_or_default();
        let (mut marks, mut worst_grade) = (Marks::default(), 0);
        for (decision, &offset) in analysis.decisions.iter().zip(offsets) {
            if Some(decision.side) == seat.side {
                let mark = Mark::of(decision, offset);
                worst_grade = worst_grade.max(mark.grade.0);
                marks.push(&mark);
            }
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
    }
}

async fn derive(connection: &mut Connection, id: Uuid, analysis: Option<&Analysis>) -> Result<Vec<AnalysedSeat>> {
    let Some(analysis) = analysis else { return Ok(Vec::new()) };
    let (_, offsets) = write_analysis(analysis);
    Ok(seats::stored(connection, id).await?.iter().map(|seat| AnalysedSeat::new(seat, analysis, &offsets)).collect())
}

/// Call it with the match locked, whenever its analysis or the seats of an analysed match change.
pub(crate) async fn index(connection: &mut Connection, id: Uuid, analysis: Option<&Analysis>) -> Result<()> {
    sqlx::query("DELETE FROM analysed_seats WHERE match_id = $1").bind(id).execute(&mut *connection).await?;
    let seats = derive(connection, id, analysis).await?;
    if seats.is_empty() {
        return Ok(());
    }
    let rows = seats.into_iter().fold(Columns::default(), |rows, seat| seat.set_in(rows.set("match_id", id)));
    rows.insert_into("analysed_seats").build().execute(connection).await?;
    Ok(())
}

pub(crate) async fn index_agrees(connection: &mut Connection, id: Uuid, analysis: Option<&Analysis>) -> Result<bool> {
    let sql = "SELECT player_id, opponent_id, ended_at, counted, imported, public, variant, plays, cube_decisions,
            play_loss, cube_loss, luck, worst_grade, positions, marks
        FROM analysed_seats WHERE match_id = $1 ORDER BY player_id";
    let stored: Vec<AnalysedSeat> = sqlx::query_as(sql).bind(id).fetch_all(&mut *connection).await?;
    Ok(stored == derive(connection, id, analysis).await?)
}
