package dev.trimtab.cli.remote;

import picocli.CommandLine.Command;

/** {@code trimtab plans}. */
@Command(
    name = "plans",
    description = "List, show, approve and reject a server's plans.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {
      ListCommand.class,
      ShowCommand.class,
      AnswerCommand.Approve.class,
      AnswerCommand.Reject.class
    })
public final class PlansCommand {}
