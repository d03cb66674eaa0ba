// Who wins when the computer plays every seat.
import { cancelPlaytest, MATCHES_AT_A_TIME, playMore, playtest, run, watchMatch } from "../level/playtest.ts";
import { Swatch } from "../map/patterns.tsx";
import type { Level, Playtest as Result } from "../python/types.ts";
import { Button, Section, Select } from "../ui/controls.tsx";
import { label, plural } from "../ui/words.ts";

export function Playtest({ level }: { level: Level }) {
  const result = playtest.value;
  const played = result?.outcomes.length ?? 0;
  return (
    <Section title="Playtest">
      {run.value ? (
        <div class="spread">
          <progress aria-label="Matches played" value={played} max={run.value.target} />
          <Button onClick={cancelPlaytest}>Cancel</Button>
        </div>
      ) : (
        <Button icon="dice" isPrimary={!result} onClick={playMore}>
          {result ? `Play ${MATCHES_AT_A_TIME} more` : "See who wins"}
        </Button>
      )}
      {result ? (
        <Outcomes result={result} level={level} />
      ) : (
        <p class="hint">The computer plays every seat, {MATCHES_AT_A_TIME} times.</p>
      )}
    </Section>
  );
}

function Outcomes({ result, level }: { result: Result; level: Level }) {
  const { wins, firstOut, unfinished, medianLaps, caveats, outcomes } = result;
  const names = outcomes.map(({ winner, laps }, index) => {
    const ending = winner ? `${label(winner).toLowerCase()} wins in` : "unfinished after";
    return [String(index), `Match ${index + 1}: ${ending} ${plural(laps, "lap")}`];
  });
  return (
    <>
      <table aria-label="Playtest">
        <thead>
          <tr>
            <th scope="col">Kingdom</th>
            <th scope="col">Wins</th>
            <th scope="col">First out</th>
          </tr>
        </thead>
        <tbody>
          {Object.entries(wins).map(([owner, count]) => (
            <tr key={owner}>
              <th scope="row">
                <Swatch owner={owner} colours={level.colours} />
                {label(owner)}
              </th>
              <td>
                <progress aria-hidden="true" value={count} max={outcomes.length} />
                {count}
              </td>
              <td>{firstOut[owner]}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p>
        {plural(outcomes.length, "match", "matches")}
        {unfinished > 0 && `, ${unfinished} unfinished`}.
        {medianLaps !== null && ` A win usually took ${plural(medianLaps, "lap")}.`}
      </p>
      <Select
        label={
          level.summary.format === "hd"
            ? "Step through a match"
            : "Step through a match (turned, and in HD colours)"
        }
        options={["", ...outcomes.map((_, index) => String(index))]}
        names={{ "": "Choose one", ...Object.fromEntries(names) }}
        value=""
        onChange={(index) => index && watchMatch(Number(index))}
      />
      <p class="hint">{caveats.join(" ")}</p>
    </>
  );
}
