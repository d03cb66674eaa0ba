// How fair the level is, and each kingdom's figures, provinces and relations.
import { isEditable } from "../level/shown.ts";
import { showsSpheres, view } from "../level/view.ts";
import { Swatch, showsPatterns } from "../map/patterns.tsx";
import type { Kingdom, Level, Summary } from "../python/types.ts";
import { Checkbox, Section } from "../ui/controls.tsx";
import { label, sentence } from "../ui/words.ts";
import { Playtest } from "./Playtest.tsx";
import { Provinces } from "./Provinces.tsx";
import { Relations } from "./Relations.tsx";

type Columns = Record<string, (kingdom: Kingdom) => number | null>;

const FAIRNESS: Columns = {
  Share: (kingdom) => kingdom.share,
  Frontier: (kingdom) => kingdom.frontier,
  Distance: (kingdom) => kingdom.distance,
};
const ECONOMY: Columns = {
  Hexes: (kingdom) => kingdom.size,
  Money: (kingdom) => kingdom.money,
  Income: (kingdom) => kingdom.income,
  Upkeep: (kingdom) => kingdom.upkeep,
};

export function KingdomsPanel({ level }: { level: Level }) {
  const { summary } = level;
  if (!summary.kingdoms.length) {
    return (
      <p class="waiting">There are no kingdoms yet. Under Draw, paint two touching hexes in one colour.</p>
    );
  }
  return (
    <>
      {view.value?.level && !view.value.isGuess && <Playtest level={view.value.level} />}
      <Section title="Fairness">
        <p>{sentence(summary.fairness)}</p>
        <Figures caption="Fairness" summary={summary} columns={FAIRNESS} />
        <p class="hint">
          <b>Share</b> is the land that is nearest to the kingdom, <b>frontier</b> the part of it that touches
          other land, and <b>distance</b> the steps to the nearest rival.
        </p>
        <div class="row">
          <Checkbox
            label="Shade each share"
            value={showsSpheres.value}
            onChange={(on) => (showsSpheres.value = on)}
          />
          <Checkbox
            label="Patterns"
            value={showsPatterns.value}
            onChange={(on) => (showsPatterns.value = on)}
          />
        </div>
      </Section>
      <Section title="Economy">
        <Figures caption="Economy" summary={summary} columns={ECONOMY} />
      </Section>
      <fieldset disabled={!isEditable.value}>
        <Provinces provinces={summary.provinces} />
        {level.choices.settings.includes("relations") && summary.kingdoms.length > 1 && (
          <Relations level={level} />
        )}
      </fieldset>
    </>
  );
}

function Figures({ caption, summary, columns }: { caption: string; summary: Summary; columns: Columns }) {
  return (
    <table aria-label={caption}>
      <thead>
        <tr>
          {["Kingdom", ...Object.keys(columns)].map((heading) => (
            <th key={heading} scope="col">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {summary.kingdoms.map((kingdom) => (
          <tr key={kingdom.owner}>
            <th scope="row">
              <Swatch owner={kingdom.owner} />
              {label(kingdom.owner)} {kingdom.human && columns === FAIRNESS && <small>human</small>}
            </th>
            {Object.entries(columns).map(([heading, figure]) => (
              <td key={heading}>{figure(kingdom)?.toLocaleString("en") ?? "–"}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
