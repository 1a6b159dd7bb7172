from retriever_site.program import main

if __name__ == "__main__":
    main()
