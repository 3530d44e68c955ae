import { bytesOf } from '../../judge/files/content.ts';
import { withJob } from '../../judge/jobs/job.ts';
import { loadTests } from '../../judge/problem/test-set.ts';

/** A problem's tests as the judge makes them. */
export function testSetOf(wanted) {
  return withJob({}, async (job) => {
    const problem = await job.findProblem(wanted);
    const author = () => job.authorOf(problem);
    const { tests } = await loadTests(job, problem, author, () => {});
    return tests.map((test) => ({
      name: test.name,
      isMaxN: test.isMaxN,
      input: bytesOf(test.input()).toString(),
      answer: bytesOf(test.answer()).toString(),
    }));
  });
}
