/// The words with which the page introduces and explains a lab.
pub struct Wording {
    pub headline: Headline,
    /// Checks, phases and strategies keep their released names in the API. Each pair has such a name, and the plainer
    /// words that the page shows for it.
    pub shown_names: &'static [(&'static str, &'static str)],
    /// The name of a phase that repeats, and the label of a button that skips to the next one.
    pub skipping: Option<(&'static str, &'static str)>,
    /// The checks that no condition can break. The page shows them only if the user's Python has broken them.
    pub unfailing_checks: &'static [&'static str],
}

/// The words above the picture.
#[derive(Clone, Copy)]
pub struct Headline {
    /// The question that the lab answers. It has to fit on one line.
    pub question: &'static str,
    /// One line under the question, which says why the answer is not obvious.
    pub subline: &'static str,
}

/// What Help says of a lab. It is apart from `About`, so that it is fetched only with the dialogs.
pub struct LabHelp {
    /// Says what problem the algorithm solves.
    pub intro: &'static str,
    /// Says where the model differs from the real system.
    pub reality: &'static str,
    /// The case of the Failure Map archive that the lab's bug comes from.
    pub credit: Option<&'static str>,
    /// What Help says about typing this lab's input, beyond what holds for every lab.
    pub typing_help: &'static str,
    /// The real tool whose output the lab reads.
    pub tool: Option<ToolHelp>,
}

/// What Help says about getting a file out of a real tool.
pub struct ToolHelp {
    /// What the tool makes, with the article, such as "a compiler's dump".
    pub makes: &'static str,
    /// The command that runs the tool, once for each kind of shell that needs its own spelling.
    pub commands: &'static [&'static str],
    /// The file that the command writes.
    pub file: &'static str,
    pub sample: Option<SampleProgram>,
}

/// A program to try a tool on. The site serves it.
pub struct SampleProgram {
    pub file: &'static str,
    /// The rest of a sentence that starts with the file's name.
    pub about: &'static str,
    pub command: &'static str,
}
