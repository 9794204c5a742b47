from mochi_core.environment import stop_threads_spinning


def main() -> None:
    stop_threads_spinning()  # before the command line imports NumPy
    from mochi import cli

    cli.main()


if __name__ == "__main__":
    main()
