import { Controls, format, NumberInput, Select, Slider, Toggle } from "../../kit/index.ts";
import { PROPOSAL_NAMES, PROPOSALS, settings } from "./settings.ts";

const { fields, update } = settings;
const options = PROPOSAL_NAMES.map((value) => ({ value, label: PROPOSALS[value] }));

export function ProposalControl() {
  return (
    <Select
      label="Proposal"
      options={options}
      value={settings.value.proposal}
      onChange={(proposal) => update({ proposal })}
    />
  );
}

export function QuadraticControl() {
  return (
    <Toggle
      label="Add quadratic terms"
      value={settings.value.quadratic}
      onChange={(quadratic) => update({ quadratic })}
    />
  );
}

export function SamplerControls() {
  const { proposal, scale, draws, seed } = settings.value;
  const isFitted = proposal === "fitted";
  return (
    <Controls label="The sampler">
      <ProposalControl />
      <Slider
        label="Scale"
        log
        {...fields.scale}
        disabled={isFitted}
        value={isFitted ? 1 : scale}
        format={(value) => (isFitted ? "fitted" : `× ${value}`)}
        onChange={(next) => update({ scale: next })}
      />
      <Slider
        label="Draws"
        log
        step={0.1}
        {...fields.draws}
        value={draws}
        format={format.count}
        onChange={(next) => update({ draws: Number(next.toPrecision(2)) })}
      />
      <NumberInput
        label="Seed"
        integer
        {...fields.seed}
        value={seed}
        onChange={(next = seed) => update({ seed: next })}
      />
      <QuadraticControl />
    </Controls>
  );
}
