import { GRAPH, expect, plainExample, test } from "./fixtures.js";

const JOURNEYS = [
  {
    id: "tenuring",
    broken: "db is lost",
    parting: "3 > 3 is false",
    condition: "promote",
    failed: "age >= threshold - 1",
    smallest: "1 survivor",
    harm: "#1 was copied twice",
    right: "not age < threshold",
  },
  {
    id: "heap",
    broken: "5 at index 1 is above 4",
    parting: "if false:",
    condition: "up",
    failed: "true",
    smallest: "3 elements",
    harm: "at index 0 is above",
    right: "i >= 1 and parent_key > key",
  },
  {
    id: "regions",
    broken: "'r is missing point 3 of 's",
    parting: "while false",
    condition: "again",
    failed: "grew and links < 2",
    smallest: "3 lifetimes",
    harm: "is missing point 1",
    right: "grew or false",
  },
];

for (const journey of JOURNEYS) {
  test(`${journey.id}: from the bug to the fix`, async ({ lab, page }) => {
    await lab.open(plainExample(journey.id));
    await lab.button("Bug").click();
    await lab.button("Why?").click();
    await expect(page.locator("main")).toContainText("Symptom");
    await lab.tab("Tests");
    await lab.press("End");
    await expect(lab.checks.locator(".broken")).toContainText(journey.broken);

    await lab.button("Compare").click();
    await expect(lab.picture.locator("svg")).toHaveCount(2);
    await lab.button("First difference").click();
    await expect(page.locator(".code-lines")).toContainText(journey.parting);
    await expect(lab.sentence).toContainText(/Correct:.*Bug:/);

    await lab.condition(journey.condition, journey.failed);
    await expect(lab.button("My code")).toBeVisible();
    await lab.button(`Smallest failing input: ${journey.smallest}`).click();
    await lab.tab("Tests");
    await expect(lab.checks.locator(".broken").first()).toContainText(journey.harm);

    await lab.condition(journey.condition, journey.right);
    await expect(lab.code).toContainText("Fixed.");
    await lab.tab("Tests");
    await lab.hasResult("Fixed.");
    await lab.hasResult("not a proof");
    await expect(page).toHaveURL(new RegExp(`rules\\.${journey.condition}=`));
    await lab.button(/^Passes (\d+) of \1 tests/).click();
    await expect(page.getByRole("dialog")).toContainText("passes");
    await expect(page.getByRole("dialog")).not.toContainText(/fails|differs/);
  });
}

test("a condition shows its variables, and marks an error where it is", async ({ lab }) => {
  await lab.open("#/tenuring");
  await lab.condition("crossed", "totl > desired");
  await expect(lab.code.getByText("the bytes of this age alone")).toBeVisible();
  await expect(lab.alert).toContainText("did you mean “total”");
  await expect(lab.alert.locator("mark")).toHaveText("totl");
});

test("rules that pass every case are not called fixed while the search breaks them", async ({ lab }) => {
  await lab.open(GRAPH);
  await lab.condition("again", "grew and pass < 9");
  await lab.tab("Tests");
  await expect(lab.button(/^Passes (\d+) of \1 tests/)).toBeVisible();
  await expect(lab.button("Smallest failing input: 11 lifetimes")).toBeVisible();
  await expect(lab.result).not.toContainText("Fixed");
});

test("another tie rule differs but is valid", async ({ lab }) => {
  await lab.open("#/heap");
  await lab.choose("More", "Swap equal keys");
  await lab.hasResult("Differs, but is valid.");
});

test("rules that agree here say so, and offer an input on which they do not", async ({ lab }) => {
  await lab.open("#/regions?regions=a,b&edges=a:b&demands=b:1&rules=bug&vs=failed-fix&v=2");
  await lab.hasResult("The two agree on this input.No input was found on which they differ.");
  await lab.field("Compare with").selectOption("Two passes");
  await lab.tab("Tests");
  await lab.button("Open one on which they differ: 3 lifetimes").click();
  await lab.hasResult("≠");
});

test("the user's input is shrunk, and added to the cases", async ({ lab, page }) => {
  await lab.open("#/heap?slots=a:1,b:50,c:2,d:60,e:70,f:3,g:4,h:61,i:62,j:71,k:72,l:5&erase=8&rules=bug&v=2");
  await lab.tab("Tests");
  await lab.button(/^Passes/).click();
  await lab.button("Add the current input").click();
  await expect(page.getByRole("dialog")).toContainText("Your tests: 0 of 1 pass");
  await lab.button("Close").click();
  await lab.button("Shrink this input").click();
  await lab.tab("Input");
  await expect(lab.field("Keys")).toHaveValue(/^\d( \d){5}$/);
  await lab.tab("Tests");
  await lab.button(/^Passes/).click();
  await lab.button("Test 1").click();
  await lab.tab("Input");
  await expect(lab.field("Keys")).toHaveValue("1 50 2 60 70 3 4 61 62 71 72 5");
});

test("wrong code that does no harm on this input says so", async ({ lab, page }) => {
  await lab.open("#/heap");
  await lab.button("Failed fix").click();
  await expect(page.locator(".watch")).toContainText("On this input it does no harm");
  await lab.field("Example").selectOption("Change keys in place");
  await expect(page.locator(".watch")).toContainText("Watch the element");
});

test("a run that faults shows its steps up to there", async ({ lab }) => {
  await lab.open("#/heap?slots=a:1,b:2&erase=0&rules=no-root-guard&step=3&v=2");
  await expect(lab.sentence).toContainText("The run crashes: the code reads parent_key at the root");
  await lab.button("Previous step").click();
  await expect(lab.sentence).toContainText("fills the hole");
});
