import { expect, test } from "./fixtures.js";

const JOURNEYS = [
  { id: "tenuring", broken: "#3 is in none", parting: "3 > 3 is false", condition: "promote", failed: "age >= threshold - 1", smallest: "1 survivor", harm: "#1 is booked twice", right: "not age < threshold" },
  { id: "heap", broken: "slots 1 and 4", parting: "up is false", condition: "up", failed: "true", smallest: "3 slots", harm: "slots 0 and 1", right: "i >= 1 and parent_key > key" },
  { id: "regions", broken: "'r lacks point 3 of 's", parting: "again is false", condition: "again", failed: "grew and links < 2", smallest: "3 regions", harm: "lacks point 1", right: "grew or false" },
];

for (const journey of JOURNEYS) {
  test(`${journey.id}: from the bug to the fix`, async ({ lab, page }) => {
    await lab.open(`#/${journey.id}`);
    await lab.button("Bug").click();
    await expect(page.locator("main")).toContainText("Symptom");
    await lab.press("End");
    await expect(lab.checks.locator(".broken")).toContainText(journey.broken);

    await lab.button("Compare").click();
    await expect(lab.picture.locator("svg")).toHaveCount(2);
    await lab.button("First difference").click();
    await expect(lab.code).toContainText(journey.parting);
    await expect(lab.sentence).toContainText(/Correct:.*Bug:/);

    const condition = lab.field(`Condition ${journey.condition}`);
    await condition.fill(journey.failed);
    await expect(lab.button("Mine")).toHaveAttribute("aria-pressed", "true");
    await lab.button(`Smallest failing input: ${journey.smallest}`).click();
    await expect(lab.checks.locator(".broken").first()).toContainText(journey.harm);

    await condition.fill(journey.right);
    await expect(lab.result).toContainText("Fixed.");
    await expect(lab.result).toContainText("not a proof");
    await expect(page).toHaveURL(new RegExp(`rules\\.${journey.condition}=`));
    await lab.button(/^Passes (\d+) of \1 cases and (\d+) of \2 extras/).click();
    await expect(page.getByRole("dialog")).toContainText("passes");
    await expect(page.getByRole("dialog")).not.toContainText(/fails|differs/);
  });
}

test("a condition shows its variables, and marks an error where it is", async ({ lab }) => {
  await lab.open("#/tenuring");
  await lab.field("Condition crossed").fill("totl > desired");
  await expect(lab.code.getByText("the bytes of this age alone")).toBeVisible();
  await expect(lab.alert).toContainText("did you mean “total”");
  await expect(lab.alert.locator("mark")).toHaveText("totl");
});

test("rules that pass every case are not called fixed while the search breaks them", async ({ lab }) => {
  await lab.open("#/regions");
  await lab.field("Condition again").fill("grew and pass < 9");
  await expect(lab.button(/^Passes (\d+) of \1 cases and (\d+) of \2 extras/)).toBeVisible();
  await expect(lab.button("Smallest failing input: 11 regions")).toBeVisible();
  await expect(lab.result).not.toContainText("Fixed");
});

test("another tie rule differs but is valid", async ({ lab }) => {
  await lab.open("#/heap");
  await lab.field("Other wrong rules").selectOption("Sink on equal keys");
  await expect(lab.result).toContainText("Differs, but is valid.");
});

test("rules that agree here say so, and offer an input on which they do not", async ({ lab }) => {
  await lab.open("#/regions?regions=a,b&edges=a:b&demands=b:1&rules=bug&vs=failed-fix&v=1");
  await expect(lab.result).toContainText("The two agree on this input.No input was found on which they differ.");
  await lab.field("Compare with").selectOption("Two passes");
  await lab.button("Open one on which they differ: 3 regions").click();
  await expect(lab.result).toContainText("≠");
});

test("the user's input is shrunk, and added to the cases", async ({ lab, page }) => {
  await lab.open("#/heap?slots=a:1,b:50,c:2,d:60,e:70,f:3,g:4,h:61,i:62,j:71,k:72,l:5&erase=8&rules=bug&v=1");
  await lab.button(/^Passes/).click();
  await lab.button("Add the current input").click();
  await expect(page.getByRole("dialog")).toContainText("Your cases: 0 of 1 pass");
  await lab.button("Close").click();
  await lab.button("Shrink this input").click();
  await expect(lab.input.getByRole("radio")).toHaveCount(6);
  await lab.button(/^Passes/).click();
  await lab.button("Case 1").click();
  await expect(lab.input.getByRole("radio")).toHaveCount(12);
});

test("a run that faults shows its steps up to there", async ({ lab }) => {
  await lab.open("#/heap?slots=a:1,b:2&erase=0&rules=no-root-guard&step=3&v=1");
  await expect(lab.sentence).toContainText("The run stops at a fault: parent_key is read at the root");
  await lab.button("Previous step").click();
  await expect(lab.sentence).toContainText("moves into the hole");
});
