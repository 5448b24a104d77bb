// Quiz mode: the question of the current frame, the learner's answer, and the score.

import { html, styled } from "./dom.js";
import { nameOf } from "./stage.js";

export class Quiz {
  /** `changed()` is called after each click of an answer; `next()` and `jump(step)` move on. */
  constructor(stage, changed, next, jump) {
    Object.assign(this, { stage, changed, next, jump });
    this.text = html("div", { class: "w2v-prompt", "aria-live": "polite" });
    this.buttons = html("div", { class: "w2v-choices" });
    this.score = html("div", { class: "w2v-score" });
    this.node = html("div", { class: "w2v-quiz" }, this.text, this.buttons, this.score);
  }

  setUp(outline) {
    this.node.hidden = !outline.quiz;
    this.steps = outline.questions;
    this.answers = new Map(); // by step; the first answer is the one that counts
  }

  show(frame) {
    const { question, step } = frame;
    Object.assign(this, { frame, question, picks: [] });
    this.among = new Set(question && [...question.among, ...question.accepted, ...question.second]);
    this.asking = Boolean(question) && !this.answers.has(step);
    if (!this.node.hidden) this.render();
    else for (const kind of ["picked", "right", "wrong"]) this.stage.ring(kind, []);
  }

  /** The name under which a mark is on offer as an answer, if it is. */
  offered(mark) {
    if (this.question.choices.length) return undefined;
    const byDefault = !this.question.among.length && mark.kind === "shape" && mark.runs;
    return nameOf(mark, this.among) ?? (byDefault ? mark.key : undefined);
  }

  pick(mark) {
    const { accepted, second } = this.question;
    const name = nameOf(mark, new Set([...accepted, ...second])) ?? this.offered(mark);
    this.picks = this.picks.includes(name) ? [] : [...this.picks, name];
    if (this.picks.length === (second.length ? 2 : 1)) this.answer(this.picks);
    else this.render();
  }

  answer(picks) {
    const { accepted, second } = this.question;
    const fits = (a, b) => accepted.includes(a) && (!second.length || second.includes(b));
    const right = fits(picks[0], picks[1]) || fits(picks[1], picks[0]);
    this.answers.set(this.frame.step, { picks, right });
    this.show(this.frame);
    this.changed();
  }

  /** Moves the keyboard's focus through the choices, if the question has any. */
  cycle(direction) {
    if (!this.asking || !this.question.choices.length) return false;
    const buttons = [...this.buttons.children];
    const at = buttons.findIndex((node) => node.matches(":focus"));
    buttons.at(at < 0 ? 0 : (at + direction) % buttons.length).focus();
    return true;
  }

  nudge() {
    this.node.animate({ boxShadow: ["0 0 0 3px var(--w2v-accent)", "0 0 0 0 transparent"] }, 600);
  }

  render() {
    const { question } = this;
    const answer = this.answers.get(this.frame.step);
    const press = (label, click, style) =>
      html("button", { type: "button", class: style, click }, label);
    let [state, text, buttons] = [
      "idle",
      ["Step forward or play. The player stops at each question."],
      [],
    ];
    if (answer) {
      state = answer.right ? "right" : "wrong";
      const known =
        question.choices.length && !answer.right ? ` The answer is “${question.accepted[0]}”.` : "";
      const verdict = answer.right ? "✓ Right." : answer.picks.length ? "✗ Not quite." : "Skipped.";
      text = [html("b", {}, `${verdict}${known} `), ...styled(question.explanation)];
      buttons = [press("Continue", this.next, "w2v-continue")];
    } else if (question) {
      state = "asking";
      const number = this.steps.indexOf(this.frame.step) + 1;
      text = [
        number ? html("b", {}, `${number} of ${this.steps.length}. `) : "",
        ...styled(question.prompt),
        this.picks.length ? html("b", {}, " Now the other one.") : "",
      ];
      buttons = question.choices.map((label) => press(label, () => this.answer([label])));
      // It takes the place of the last button, so a double click on that must not cost a point.
      buttons.push(press("Show me", ({ detail }) => detail < 2 && this.answer([]), "w2v-skip"));
    } else if (this.steps.length) {
      const open = this.steps.filter((step) => !this.answers.has(step));
      const coming = open.find((step) => step > this.frame.step) ?? open[0];
      text = [open.length ? "Step on to watch, or skip ahead." : "That was the last question."];
      if (open.length) buttons = [press("Next question", () => this.jump(coming))];
    }
    // The pressed button is about to go, and the keys must keep working.
    if (this.buttons.matches(":focus-within"))
      this.node.closest(".w2v-player").focus({ preventScroll: true });
    this.node.dataset.state = state;
    this.text.replaceChildren(...text);
    this.buttons.replaceChildren(...buttons);
    const right = [...this.answers.values()].filter((given) => given.right).length;
    this.score.textContent = `Score ${right} / ${this.answers.size}`;
    const onMarks = answer && !question.choices.length;
    const correct = !onMarks
      ? []
      : answer.right
        ? answer.picks
        : [...question.accepted, ...question.second];
    this.stage.ring("picked", this.picks);
    this.stage.ring("right", correct);
    this.stage.ring("wrong", onMarks ? answer.picks.filter((name) => !correct.includes(name)) : []);
  }
}
