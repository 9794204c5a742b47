import sys

from mochi_core.environment import stop_threads_spinning


def main() -> None:
    stop_threads_spinning()  # before the command line imports NumPy
    try:
        from mochi import cli

        cli.main()
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
