import type { GradeResult } from '../../../model/records.ts';
import type { SubmissionReply } from '../../api.ts';
import { call } from '../client.ts';
import { announce, button, type Child, fill, h } from '../dom.ts';
import { draftOf, replacing, saveDraft } from '../drafts.ts';
import { follow, type Progress } from '../follow.ts';
import { counterexampleOf } from '../parts/counterexample.ts';
import { failureOf, notesOn } from '../parts/failure.ts';
import { languageName, nameOf, timeElement, type VerdictStatus, verdictLabel } from '../parts/figures.ts';
import { errorNotice } from '../parts/notices.ts';
import { scoreCard } from '../parts/score.ts';
import { readStatement } from '../parts/statement.ts';
import { announceStage, finishedTests, liveTests, stageLine } from '../parts/tests.ts';
import { textBlock } from '../parts/text-block.ts';
import { timing } from '../parts/timing.ts';
import { linkTo, type Screen, type ViewContext } from '../routes.ts';
import { strings } from '../strings/locale.ts';
import { fetchProblem, isWorthShowing } from './problem.ts';

function bylineOf(
  { info, signal }: ViewContext,
  { problem, language, person, submittedAt }: SubmissionReply,
): HTMLElement {
  const link = h('a', { href: linkTo('problems', problem) }, problem);
  // The id will do for a problem that has since gone.
  fetchProblem(problem, signal).then(
    ({ name, statement }) => {
      const { title = name || problem } = readStatement(statement ?? '');
      fill(link, isWorthShowing(problem, title) && `${problem} `, title);
    },
    () => {},
  );
  const facts = [link, languageName(info, language), person && h('bdi', {}, person), timeElement(submittedAt)];
  const items = facts.map((fact) => fact && h('li', {}, fact));
  return h('ul', { class: 'byline' }, items);
}

function editButton({ info }: ViewContext, { problem, source, language, filename }: SubmissionReply): Child {
  if (source === null) return undefined;
  return button(strings.edit, () => {
    const code = { source: source.replace(/\r\n?/g, '\n'), language, filename: filename ?? undefined };
    saveDraft(info, problem, replacing(draftOf(info, problem), code));
    location.hash = linkTo('problems', problem, { edit: 'true' });
  });
}

function reportOf({ signal }: ViewContext, submission: SubmissionReply, result: GradeResult): Child {
  return [
    scoreCard(result),
    finishedTests(result),
    timing(result),
    failureOf(result, submission.isOwn),
    submission.canSearch && counterexampleOf(submission, signal),
    notesOn(result),
    !submission.isOwn && !result.failure && h('p', { class: 'faint' }, strings.ownerOnly),
  ];
}

function sourceOf({ source, filename, result }: SubmissionReply): Child {
  if (source === null) return undefined;
  const build = result?.build;
  return h(
    'section',
    { class: 'card stack source' },
    h('h2', {}, strings.sourceCode),
    textBlock(filename ?? '', source, { canCopy: true, isNumbered: true }),
    build && h('small', {}, `${build.command} · ${build.toolchain}`),
  );
}

export async function submissionView(context: ViewContext): Promise<Screen> {
  const { signal } = context;
  const path = `submissions/${encodeURIComponent(context.id)}`;
  const submission = await call<SubmissionReply>(path, { signal });
  const titleOf = (state: VerdictStatus): string => `${nameOf(state)} · ${submission.problem}`;
  const [heading, body, live] = [h('h1'), h('div', { class: 'stack' }), h('section', { class: 'card stack' })];
  const showStatus = (state: VerdictStatus): void => {
    // A screen reader may read a heading again that changes under the focus.
    if (heading.textContent.endsWith(nameOf(state))) return;
    fill(heading, verdictLabel(state));
    document.title = `${titleOf(state)} · maxn`;
  };
  const show = (reply: SubmissionReply): void => {
    showStatus(reply);
    fill(body, reply.result ? reportOf(context, reply, reply.result) : live, sourceOf(reply));
  };
  const showProgress = (progress: Progress): void => {
    showStatus({ status: progress.status, verdict: null });
    fill(live, liveTests(progress));
    announceStage(progress);
  };
  const finish = (reply: SubmissionReply): void => {
    const losesFocus = body.contains(document.activeElement);
    show(reply);
    if (losesFocus) heading.focus();
    announce(nameOf(reply));
  };

  show(submission);
  if (!submission.result) {
    fill(live, stageLine(strings.loading));
    follow<SubmissionReply>(path, signal, showProgress).then(finish, (error) => fill(live, errorNotice(error)));
  }
  const top = h(
    'div',
    { class: 'bar' },
    h('div', {}, heading, bylineOf(context, submission)),
    editButton(context, submission),
  );
  return { title: titleOf(submission), content: h('div', { class: 'column stack' }, top, body) };
}
