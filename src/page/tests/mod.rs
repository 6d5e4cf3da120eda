mod classroom;
mod editing;
mod example_lab;
mod examples;
mod pictures;
mod random_user;
mod support;
mod worker;
