from sketch_analyzer.cli import main

if __name__ == "__main__":
    main(prog_name="sketch-analyzer")
