"""The conformance kit: does a game keep the contract?"""
